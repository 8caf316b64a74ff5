/* Answers that are names: of a GPU, a host or a module. */
#include <ctype.h>
#include <string.h>

#include "answers/answer.h"
#include "answers/plain.h"
#include "base/pattern.h"

static const char digits[] = "0123456789";

static const char *without_filler(const char *name) {
    Strings words = text_split(name, " "), kept = {0};
    LIST_EACH (word, words)
        if (!pattern_find("^(nvidia|geforce|tesla|gpu:?|card|the|an|host|node)$", *word, NULL))
            LIST_ADD(&kept, *word);
    return text_join(kept, " ");
}

/* Its runs of letters and of digits: "a100-sxm4" has a, 100, sxm and 4. */
static Strings pieces_of(const char *name) {
    Strings pieces = {0};
    while (*name) {
        size_t length =
            strspn(name, isdigit((unsigned char)*name) ? digits : "abcdefghijklmnopqrstuvwxyz");
        if (length)
            LIST_ADD(&pieces, text_slice(name, length));
        name += length ? length : 1;
    }
    return pieces;
}

static const char *spaced(Strings pieces) {
    return text_format(" %s ", text_join(pieces, " "));
}

/* The word that tells this card from its kin is the first with a digit: h100, l40s, 6000. */
static const char *telling_word(const char *model) {
    Strings words = text_split(model, " -");
    LIST_EACH (word, words)
        if (strpbrk(*word, digits))
            return *word;
    return model;
}

static bool same_model(const char *typed, const char *model) {
    Strings given = pieces_of(
        text_starts(typed, "a ") && !isdigit((unsigned char)typed[2]) ? typed + 2 : typed);
    Strings known = pieces_of(model);
    LIST_EACH (piece, given)
        if (!strings_contain(known, *piece))
            return false;
    return given.count > (known.count > 1) &&
           strstr(spaced(given), spaced(pieces_of(telling_word(model))));
}

static bool same_host(const char *a, const char *b) {
    if (strchr(a, ' '))
        return false;
    return text_starts(text_format("%s.", a), text_format("%s.", b)) ||
           text_starts(text_format("%s.", b), text_format("%s.", a));
}

Match match_name(const char *typed, const Expected *expected) {
    const char *name = answer_plain(expected->text);
    if (strchr(name, ' '))
        return (Match){.right = same_model(without_filler(typed), without_filler(name))};
    return (Match){.right = text_equal(typed, name) || same_host(without_filler(typed), name)};
}

static bool same_part(const char *typed, const char *part) {
    if (!*part)
        return pattern_find("^(none|no|n/a|na|-+|system)$", typed, NULL);
    return text_equal(text_join(text_split(typed, " /-"), "-"),
                      text_join(text_split(part, " /-"), "-"));
}

static const char *first_group_or_blank(const char *pattern, const char *text) {
    const char *group = pattern_group(pattern, text);
    return group ? group : "";
}

/* The first part that does not agree with the name, or NULL. A suffix such as -libmamba may be
 * counted with the version or the toolchain, or left out. */
static const char *wrong_part(const char *name, const char *const *parts) {
    /* Spack's names go on past the version, as in openmpi/4.1.1/gcc-9.4.0-epagguv. */
    const char *rest = first_group_or_blank("/([0-9].*)", name);
    rest = *rest ? rest : strrchr(name, '/') + 1;
    const char *software = text_slice(name, strlen(name) - strlen(rest) - 1);
    rest = text_replace(rest, "/", "-");
    const char *cuda = first_group_or_blank("[-_]cuda-?([0-9][0-9.]*)", rest);
    rest = text_replace(rest, first_group_or_blank("([-_]cuda-?[0-9].*)", rest), "");
    const char *tail = first_group_or_blank("-([a-z][a-z0-9-]*-[0-9].*)", rest);
    const char *toolchain = first_group_or_blank("^([a-z][a-z-]*-[0-9][^-]*)", tail);
    const char *version = text_slice(rest, strlen(rest) - strlen(tail) - (*tail != '\0'));

    if (!same_part(parts[0], software) &&
        !same_part(parts[0], first_group_or_blank("([^/]+)$", software)))
        return "software";
    if (!same_part(parts[1], version) &&
        !same_part(parts[1], first_group_or_blank("^([^-]+)-[a-z]", version)))
        return "version";
    if (!same_part(parts[2], toolchain) && !same_part(parts[2], tail))
        return "toolchain";
    const char *typed_cuda = first_group_or_blank("^cuda[ /-]?(.+)", parts[3]);
    typed_cuda = *typed_cuda ? typed_cuda : parts[3];
    if (!same_part(typed_cuda, cuda) &&
        !(text_equal(software, "cuda") && same_part(typed_cuda, version)))
        return "CUDA version";
    return NULL;
}

Match match_module(const char *typed, const Expected *expected) {
    (void)expected;
    /* `module avail` marks the default and the loaded ones, and that gets copied too. */
    const char *marks = first_group_or_blank("( ?\\([a-z](,[a-z])*\\))", typed);
    Strings parts = text_split(text_replace(typed, marks, ""), ",;");
    LIST_EACH (part, parts)
        *part = text_trim(*part);
    if (parts.count != 5)
        return (Match){.cause =
                           "give five parts with commas between: the module's NAME/VERSION, "
                           "software, version, toolchain, CUDA version ('none' if it has none)"};
    if (!pattern_find("^[^ /][^ ]*/[^ /]+$", parts.items[0], NULL))
        return (Match){.cause = "start with a module's whole name, one that has a /VERSION"};
    const char *wrong = wrong_part(parts.items[0], parts.items + 1);
    return wrong ? (Match){.cause = text_format("the %s is not the one in that name", wrong)}
                 : (Match){.right = true};
}

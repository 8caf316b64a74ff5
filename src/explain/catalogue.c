#include "explain/catalogue.h"

#include <string.h>

#include "base/files.h"
#include "base/keyvalue.h"

static const char *const strength_keys[] = {
    [STRENGTH_SHOWS] = "shows",
    [STRENGTH_ENDS] = "ends",
    [STRENGTH_SUGGESTS] = "suggests",
    [STRENGTH_SAYS] = "says",
};

static const Outlook outlooks[] = {
    {"starts", "it will start by itself", SEVERITY_NOTE},
    {"depends", "it may not start unless someone acts", SEVERITY_WARNING},
    {"never", "it will never start as it is", SEVERITY_ERROR},
};

const Cause *catalogue_find(const Catalogue *catalogue, const char *id) {
    LIST_EACH (cause, catalogue->causes)
        if (text_equal(cause->id, id))
            return cause;
    return NULL;
}

/* The phrase belongs to the cause that is being read, which is the next in the list. */
static Problem add_phrase(Catalogue *catalogue, const char *spelling, Role role, Place place) {
    Strings forms = {0};
    TRY(spelling_compile(spelling, &forms));
    LIST_EACH (form, forms) {
        bool is_fact = **form == '@';
        if (is_fact && role != ROLE_CONDITION)
            return "only a condition can start with @";
        LIST_ADD(&catalogue->forms, (Form){.text = *form + is_fact,
                                           .phrase = catalogue->phrases.count,
                                           .place = is_fact ? PLACE_BACKGROUND : place});
    }
    LIST_ADD(&catalogue->phrases, (Phrase){role, catalogue->causes.count});
    return NULL;
}

static Problem add_conditions(Catalogue *catalogue, const char *text, Conditions *conditions) {
    Strings parts = text_split(text_replace(text, " && ", "\n"), "\n");
    LIST_EACH (part, parts) {
        bool absent = **part == '!';
        LIST_ADD(conditions, (Condition){catalogue->phrases.count, absent});
        TRY(add_phrase(catalogue, *part + absent, ROLE_CONDITION, PLACE_LOG));
    }
    return NULL;
}

static Problem add_rule(Catalogue *catalogue, Cause *cause, const char *text, Strength strength,
                        Place place) {
    const char *rest = strstr(text, " && ");
    Rule rule = {strength, catalogue->phrases.count, {0}};
    TRY(add_phrase(catalogue, rest ? text_slice(text, rest - text) : text, ROLE_EVIDENCE, place));
    TRY(add_conditions(catalogue, rest ? rest : "", &rule.conditions));
    LIST_ADD(&cause->rules, rule);
    return NULL;
}

/* A job that can never start is also known by its row in squeue's or scontrol's output. */
static Problem add_reason(Catalogue *catalogue, Cause *cause, const char *code) {
    TRY(spelling_compile(text_format("^%s", code), &cause->reasons));
    if (!cause->outlook || cause->outlook->severity != SEVERITY_ERROR)
        return NULL;
    return add_rule(catalogue, cause,
                    text_format("{{PD|PENDING} ... (|JobState=PENDING Reason=}%s", code),
                    STRENGTH_SAYS, PLACE_LOG);
}

static Problem read_entry(Catalogue *catalogue, Cause *cause, const Entry *entry) {
    for (Strength strength = 0; strength < COUNT_OF(strength_keys); strength++)
        if (text_equal(entry->key, strength_keys[strength]))
            return add_rule(catalogue, cause, entry->value, strength, PLACE_LOG);
    if (text_equal(entry->key, "closes"))
        return add_rule(catalogue, cause, entry->value, STRENGTH_SUGGESTS, PLACE_LOG_END);
    if (text_equal(entry->key, "until")) {
        cause->until = catalogue->phrases.count;
        return add_phrase(catalogue, entry->value, ROLE_CONDITION, PLACE_LOG);
    }
    if (text_equal(entry->key, "reason"))
        return add_reason(catalogue, cause, entry->value);
    if (text_equal(entry->key, "unless"))
        return add_phrase(catalogue, entry->value, ROLE_EXCEPTION, PLACE_LOG);
    if (text_equal(entry->key, "harmless"))
        return add_phrase(catalogue, entry->value, ROLE_HARMLESS, PLACE_LOG);
    if (text_equal(entry->key, "noise"))
        return add_phrase(catalogue, entry->value, ROLE_HARMLESS, PLACE_LOG_END);
    if (text_equal(entry->key, "success"))
        return add_phrase(catalogue, entry->value, ROLE_SUCCESS, PLACE_LOG);
    return NULL;
}

static Problem located(const Document *document, int line, Problem problem) {
    return problem ? text_format("%s:%d: %s", document->path, line, problem) : NULL;
}

static Problem read_entries(Catalogue *catalogue, Cause *cause, const Document *document,
                            const Section *section) {
    LIST_EACH (entry, section->entries)
        TRY(located(document, entry->line, read_entry(catalogue, cause, entry)));
    return NULL;
}

static Problem describe_cause(const Catalogue *catalogue, const Section *section, Cause *cause) {
    cause->id = section->name;
    cause->cause = section_value(section, "cause");
    cause->fix = section_value(section, "fix");
    cause->example = section_value(section, "example");
    cause->exercise = section_value(section, "exercise");
    cause->explains = text_split(text_join(section_values(section, "explains"), " "), " ");
    if (text_equal(section_value(section, "general"), "yes"))
        cause->breadth = BREADTH_GENERAL;
    if (text_equal(cause->id, "unknown"))
        cause->breadth = BREADTH_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(outlooks); i++)
        if (text_equal(section_value(section, "outlook"), outlooks[i].word))
            cause->outlook = &outlooks[i];

    if (!text_equal(section->kind, "cause") || !*cause->id)
        return "a section starts [cause ID] or [case ID]";
    if (catalogue_find(catalogue, cause->id))
        return text_format("there is already a cause called %s", cause->id);
    if (!cause->cause || !cause->fix || !cause->example)
        return "every cause needs the keys cause, fix and example";
    if (!cause->outlook && (section_entry(section, "reason") || section_entry(section, "outlook")))
        return "a reason for waiting needs an outlook: starts, depends or never";
    return NULL;
}

/* Each `given` is another way for it to apply. */
static Problem read_case(Catalogue *catalogue, const Document *document, const Section *section) {
    TRY(section_check_keys(document, section, WORDS("given", "cause", "fix", "becomes")));
    if (!section_entry(section, "given"))
        return located(document, section->line, "a case needs the key given");
    LIST_EACH (entry, section->entries) {
        if (!text_equal(entry->key, "given"))
            continue;
        Case variant = {.of = section->name,
                        .cause = section_value(section, "cause"),
                        .fix = section_value(section, "fix"),
                        .becomes = section_value(section, "becomes")};
        TRY(located(document, entry->line,
                    add_conditions(catalogue, entry->value, &variant.given)));
        LIST_ADD(&catalogue->cases, variant);
    }
    return NULL;
}

static Problem read_family(const char *path, Catalogue *catalogue) {
    Document document;
    TRY(keyvalue_read(path, &document));
    TRY(section_check_keys(&document, &document.top,
                           WORDS("title", "harmless", "noise", "success")));
    const char *title = section_value(&document.top, "title");
    Cause blank = {.family = title ? title : path_name(path)};
    TRY(read_entries(catalogue, &blank, &document, &document.top));
    LIST_EACH (section, document.sections) {
        if (text_equal(section->kind, "case")) {
            TRY(read_case(catalogue, &document, section));
            continue;
        }
        Cause cause = blank;
        TRY(section_check_keys(&document, section,
                               WORDS("cause", "fix", "example", "exercise", "explains", "general",
                                     "says", "suggests", "closes", "ends", "shows", "until",
                                     "unless", "reason", "outlook")));
        TRY(located(&document, section->line, describe_cause(catalogue, section, &cause)));
        TRY(read_entries(catalogue, &cause, &document, section));
        LIST_ADD(&catalogue->causes, cause);
    }
    return NULL;
}

static Problem check_ids(const char *folder, const Catalogue *catalogue) {
    if (!catalogue_find(catalogue, "unknown") || !catalogue_find(catalogue, "wait-unknown"))
        return text_format("the catalogue in %s is missing or incomplete: reinstall it", folder);
    LIST_EACH (cause, catalogue->causes)
        LIST_EACH (id, cause->explains)
            if (!catalogue_find(catalogue, *id))
                return text_format("%s: %s explains %s, but there is no such cause", folder,
                                   cause->id, *id);
    LIST_EACH (variant, catalogue->cases)
        if (!catalogue_find(catalogue, variant->of) ||
            (variant->becomes && !catalogue_find(catalogue, variant->becomes)))
            return text_format("%s: a case of %s names no such cause", folder, variant->of);
    return NULL;
}

static void index_forms(Catalogue *catalogue) {
    size_t most = 2 * catalogue->forms.count, letters = 0;
    LIST_EACH (form, catalogue->forms)
        letters += strlen(form->text);
    finder_start(&catalogue->finder, most, letters);
    for (Place place = 0; place < PLACE_COUNT; place++) {
        catalogue->claims[place] = pool_alloc((most + 1) * sizeof(const Form *));
        catalogue->excuses[place] = pool_alloc((most + 1) * sizeof(const Form *));
    }
    LIST_EACH (form, catalogue->forms) {
        Slice longest, second;
        spelling_keys(form->text, &longest, &second);
        Role role = catalogue->phrases.items[form->phrase].role;
        bool excuses = role == ROLE_EXCEPTION || role == ROLE_HARMLESS;
        const Form **lists = (excuses ? catalogue->excuses : catalogue->claims)[form->place];
        form->key = finder_add(&catalogue->finder, longest);
        form->second_key = finder_add(&catalogue->finder, second);
        form->next = lists[form->key];
        lists[form->key] = form;
    }
    finder_finish(&catalogue->finder);
}

Problem catalogue_read(const char *folder, Catalogue *catalogue) {
    *catalogue = (Catalogue){0};
    if (!folder)
        folder = path_join(kit_root(), "src/explain/catalogue");
    Strings paths = folder_glob(folder, "*.txt");
    LIST_EACH (path, paths)
        TRY(read_family(*path, catalogue));
    TRY(check_ids(folder, catalogue));
    index_forms(catalogue);
    return NULL;
}

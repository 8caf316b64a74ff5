#include "source.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

constexpr size_t NONE = ~size_t(0);

bool in_word(char c) {
    return isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '$' || (c & 0x80);
}

size_t end_of_quoted(const std::string &text, size_t at) {
    const char quote = text[at++];
    while (at < text.size() && text[at] != quote && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

size_t end_of_raw_string(const std::string &text, size_t quote) {
    const size_t open = text.find('(', quote);
    const std::string closer = ")" + text.substr(quote + 1, open - quote - 1) + '"';
    const size_t close = text.find(closer, open);
    return close == std::string::npos ? text.size() : close + closer.size();
}

// Words, numbers, literals and :: are whole tokens; any other character is one by itself.
size_t end_of_token(const std::string &text, size_t start) {
    if (text[start] == '"' || text[start] == '\'')
        return end_of_quoted(text, start);
    if (!in_word(text[start]))
        return start + (text[start] == ':' && text[start + 1] == ':' ? 2 : 1);
    const bool number = isdigit(static_cast<unsigned char>(text[start]));
    size_t end = start;
    while (in_word(text[end]) || (number && (text[end] == '.' || text[end] == '\'')))
        end++;
    return text[end] == '"' && text[end - 1] == 'R' ? end_of_raw_string(text, end) : end;
}

} // namespace

Source::Source(std::string preprocessed) : text(std::move(preprocessed)) {
    std::vector<size_t> open;
    bool own = true;
    for (size_t at = 0; at < text.size();) {
        const char first = text[at];
        if (first == '#') { // a line marker or a pragma
            const std::string_view line(&text[at], strcspn(&text[at], "\n"));
            if (text[at + 1] == ' ') // a system header has the flag 3 after its name
                own = line.find('3', line.rfind('"')) == line.npos;
            at += line.size();
        } else if (isspace(static_cast<unsigned char>(first))) {
            at++;
        } else {
            tokens.push_back({at, end_of_token(text, at) - at, NONE, 0, own});
            at += tokens.back().length;
            if (strchr("([{", first)) {
                open.push_back(size() - 1);
            } else if (strchr(")]}", first) && !open.empty()) {
                tokens.back().partner = open.back();
                tokens[open.back()].partner = size() - 1;
                open.pop_back();
            }
        }
    }
}

std::string_view Source::operator[](size_t at) const {
    return at < size() ? std::string_view(&text[tokens[at].start], tokens[at].length) : "";
}

bool Source::is(size_t at, std::initializer_list<std::string_view> choices) const {
    return std::find(choices.begin(), choices.end(), (*this)[at]) != choices.end();
}

bool Source::is_name(size_t at) const {
    const std::string_view token = (*this)[at];
    return !token.empty() && in_word(token[0]) && !isdigit(static_cast<unsigned char>(token[0]));
}

bool Source::spells(size_t at, std::string_view symbol) const {
    for (size_t i = 0; i < symbol.size(); i++)
        if ((*this)[at + i] != symbol.substr(i, 1))
            return false;
    return true;
}

size_t Source::partner(size_t at) const {
    return at < size() ? std::min(tokens[at].partner, size()) : size();
}

size_t Source::angle_partner(size_t at) const {
    const bool forwards = is(at, {"<"});
    for (int depth = 0; at < size() && !is(at, {";", "{", "}"}); forwards ? at++ : at--) {
        if (is(at, {"(", ")", "[", "]"})) {
            if ((partner(at) > at) != forwards)
                break;
            at = partner(at);
        } else if (spells(at, "<<") || (!forwards && spells(at - 1, "<<"))) {
            forwards ? at++ : at--; // a shift
        } else if (is(at, {"<", ">"})) {
            depth += is(at, {"<"}) == forwards ? 1 : -1;
            if (depth == 0)
                return at;
        }
    }
    return size();
}

std::string_view Source::current(size_t at) const {
    return tokens[at].edit ? std::string_view(edits[tokens[at].edit - 1]) : (*this)[at];
}

std::string Source::join(size_t first, size_t end) const {
    std::string joined;
    for (size_t at = first; at < end; at++) {
        if (at > first && tokens[at].start > tokens[at - 1].start + tokens[at - 1].length)
            joined += ' ';
        joined += current(at);
    }
    return joined;
}

std::string &Source::edit(size_t at) {
    if (!tokens[at].edit) {
        edits.emplace_back((*this)[at]);
        tokens[at].edit = edits.size();
    }
    return edits[tokens[at].edit - 1];
}

void Source::replace(size_t at, std::string replacement) {
    edit(at) = std::move(replacement);
}

void Source::erase(size_t first, size_t end) {
    for (size_t at = first; at < end; at++)
        replace(at, std::string(tokens[at].length, ' ')); // keeps the compiler's columns right
}

void Source::prepend(size_t at, const std::string &addition) {
    edit(at).insert(0, addition);
}

void Source::append(size_t at, const std::string &addition) {
    edit(at) += addition;
}

std::string Source::edited(size_t first, size_t last) const {
    std::string result;
    size_t done = tokens[first].start;
    for (size_t at = first; at <= last; at++) {
        if (!tokens[at].edit)
            continue;
        result.append(text, done, tokens[at].start - done).append(current(at));
        done = tokens[at].start + tokens[at].length;
    }
    return result.append(text, done, tokens[last].start + tokens[last].length - done);
}

std::string Source::edited() const {
    if (tokens.empty())
        return text;
    return text.substr(0, tokens[0].start) + edited(0, size() - 1) +
           text.substr(tokens.back().start + tokens.back().length);
}

std::string Source::quote(size_t first, size_t last) const {
    return marker(first) + edited(first, last);
}

// Counts lines from the nearest marker above, which reads: # LINE "FILE"
std::pair<std::string, std::string> Source::file_and_line(size_t at) const {
    const size_t start = tokens[at].start;
    const size_t marker = text.rfind("\n# ", start);
    const size_t quote = text.find('"', marker);
    const long line =
        strtol(&text[marker + 3], nullptr, 10) + std::count(&text[quote], &text[start], '\n') - 1;
    return {text.substr(quote + 1, end_of_quoted(text, quote) - quote - 2), std::to_string(line)};
}

std::string Source::marker(size_t at) const {
    const auto [file, line] = file_and_line(at);
    return "\n# " + line + " \"" + file + "\"\n";
}

std::string Source::place(size_t at) const {
    const auto [file, line] = file_and_line(at);
    return file + ":" + line;
}

void Source::fail(size_t at, const std::string &message) const {
    fprintf(stderr, "%s: error: %s\n", place(at).c_str(), message.c_str());
    exit(1);
}

void Source::refuse(size_t at, const std::string &feature) const {
    fprintf(stderr, "needs a GPU because of %s (%s)\n", feature.c_str(), place(at).c_str());
    exit(77);
}

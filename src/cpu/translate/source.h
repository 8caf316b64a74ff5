// A preprocessed file as tokens, which can be edited without moving any of them to another line.
#pragma once
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

class Source {
  public:
    explicit Source(std::string preprocessed);

    size_t size() const {
        return tokens.size();
    }
    // The token as it was read; empty beyond either end.
    std::string_view operator[](size_t at) const;
    bool is(size_t at, std::initializer_list<std::string_view> choices) const;
    bool is_name(size_t at) const;
    // Whether it comes from the program, and not from a system header.
    bool is_own(size_t at) const {
        return tokens[at].own;
    }
    // Whether tokens from `at` on spell `symbol`, one character each, as "<<<" does.
    bool spells(size_t at, std::string_view symbol) const;
    // The bracket that pairs with the (, [, {, }, ] or ) at `at`; size() if there is none.
    size_t partner(size_t at) const;
    // The bracket that pairs with the < or > of template arguments; size() if there is none.
    size_t angle_partner(size_t at) const;
    // The tokens from `first` up to but not including `end`, with their edits, on one line.
    std::string join(size_t first, size_t end) const;
    // The same up to and including `last`, on the lines that they came from, for another text.
    std::string quote(size_t first, size_t last) const;
    // A line marker, after which the text goes on at the file and line of this token.
    std::string marker(size_t at) const;

    void replace(size_t at, std::string replacement);
    void erase(size_t first, size_t end);
    void prepend(size_t at, const std::string &addition);
    void append(size_t at, const std::string &addition);
    std::string edited() const;

    // Both exit: with status 1 and a compiler's message, and with status 77.
    [[noreturn]] void fail(size_t at, const std::string &message) const;
    [[noreturn]] void refuse(size_t at, const std::string &feature) const;

  private:
    struct Token {
        size_t start, length;
        size_t partner;
        size_t edit; // 1 + its place in `edits`, or 0
        bool own;
    };
    std::string &edit(size_t at);
    std::string_view current(size_t at) const;
    std::string edited(size_t first, size_t last) const;
    std::pair<std::string, std::string> file_and_line(size_t at) const;
    std::string place(size_t at) const;

    std::string text;
    std::vector<Token> tokens;
    std::vector<std::string> edits;
};

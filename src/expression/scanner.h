/* The pieces of an expression's text: signs, words, numbers and names. Spaces before each are passed. */
#pragma once

#include "expression/error.h"
#include "expression/scope.h"

/* The first error empties `next`, so that every rule then ends without needing to check for it. */
typedef struct {
    const char *next;
    GError *error;
    const char *mistake; /* where the first error was met */
} Scanner;

/* One that has failed already if the text is too long, or is not UTF-8. */
Scanner scanner_start(const char *text);

G_GNUC_PRINTF(3, 4) void scanner_fail(Scanner *scanner, ExpressionError code, const char *format, ...);

/* Takes the error. */
void scanner_fail_with(Scanner *scanner, GError *error);

/* Because of whatever comes next. */
void scanner_fail_here(Scanner *scanner);

/* The next character, or 0 at the end. */
gunichar scanner_peek(Scanner *scanner);

/* These pass what comes next if it is one of the characters, exactly the text, or the whole word. */
bool scanner_accept(Scanner *scanner, const char *choices);
bool scanner_accept_text(Scanner *scanner, const char *text);
bool scanner_accept_word(Scanner *scanner, const char *word);

/* A word is a unit, a function, a constant or a keyword. */
bool scanner_is_at_word(Scanner *scanner);
char *scanner_read_word(Scanner *scanner);

/* Of the letters, digits and underscores that the text starts with; the text itself if a digit is first. */
const char *scanner_end_of_identifier(const char *text);

typedef enum {
    COMMA_REFUSED,
    COMMA_IS_MARK, /* a decimal mark as the full stop is, where that is not ambiguous */
    COMMA_ENDS,
} CommaRule;

double scanner_read_number(Scanner *scanner, CommaRule comma);

/* What follows an opening quote: an id, in which two quotes stand for one. */
char *scanner_read_quoted(Scanner *scanner);

/* A full stop and a key if they come next, or else "". */
char *scanner_read_key(Scanner *scanner);

/* The name that comes next, if the scope has its id; otherwise NULL. */
char *scanner_read_name(Scanner *scanner, const ExpressionScope *scope);

/* For the sake of an error: what looks like a name, with an id of letters, digits and `others`; or NULL. */
char *scanner_guess_name(Scanner *scanner, const char *others);

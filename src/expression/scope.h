/* What gives meaning to the names in an expression: an id, a full stop and a key, as in "ball.y", or a word
 * alone, as in "time". */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Bytes of the expression's text. */
typedef struct {
    int start, end;
} TextSpan;

/* The unit of a name that may stand for any kind of amount. */
#define ANY_UNIT "?"

/* The first member of its owner's struct. */
typedef struct ExpressionScope ExpressionScope;

struct ExpressionScope {
    /* An id may hold spaces, brackets and signs, so only the scope can tell where a name begins. */
    bool (*has_id)(const ExpressionScope *scope, const char *id);

    /* Whether the word alone is a name, which then hides a unit of the same spelling. */
    bool (*has_word)(const ExpressionScope *scope, const char *word);

    /* Makes a name the next variable, counting from 0. It has lost its quotes, and `id` is where its id was
     * written, with them. Returns its unit, "" for none, or NULL on failure. */
    const char *(*bind)(ExpressionScope *scope, const char *name, TextSpan id, GError **error);

    /* Set when an expression is refused: the byte at which it went wrong. */
    int mistake;
};

/* What gives meaning to the names in an expression, such as "ball.y": an id, a full stop and a key. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The first member of its owner's struct. */
typedef struct ExpressionScope ExpressionScope;

struct ExpressionScope {
    /* An id may hold spaces, brackets and signs, so only the scope can tell where a name begins. */
    bool (*has_id)(const ExpressionScope *scope, const char *id);

    /* Makes a name the next variable, counting from 0. Returns its unit, "" for none, or NULL on failure. */
    const char *(*bind)(ExpressionScope *scope, const char *name, GError **error);
};

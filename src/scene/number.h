/* Numbers as text, the same in every locale. */
#pragma once

#include <glib.h>

typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} NumberText;

/* The shortest form that reads back as the same double: `puts(number_text(0.1).text)`. */
NumberText number_text(double number);

/* Reads a page of the Mallard manual into plain blocks, for showing it where Yelp is missing. */
#pragma once

#include <glib.h>

typedef enum {
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_CODE,
    BLOCK_PICTURE,
} BlockKind;

typedef struct {
    BlockKind kind;
    char *markup;  /* Pango's, with links as GtkLabel takes them; a picture's description */
    char *source;  /* a picture's file, relative to the page */
    char *section; /* the id of the section that a heading opens */
    char *bullet;  /* of the first paragraph of a list's item */
    int depth;     /* how many lists and notes it is in */
} Block;

typedef struct {
    char *id;
    char *title;
    char *summary;
    char *sort_key;
    char *guide;    /* the page or section that lists it: "index#build" */
    GArray *blocks; /* of Block */
} MallardPage;

MallardPage *mallard_page_parse(const char *text, GError **error);
void mallard_page_free(MallardPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MallardPage, mallard_page_free)

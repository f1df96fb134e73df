/* A PNG, SVG or PDF file in the making. */
#pragma once

#include <cairo.h>
#include <glib.h>

enum {
    SMALLEST_SHEET_SIDE = 16,
    LARGEST_SHEET_SIDE = 8192,
};

typedef enum {
    SHEET_PNG,
    SHEET_SVG,
    SHEET_PDF,
} SheetKind;

typedef struct {
    SheetKind kind;
    cairo_t *cr;
    GString *bytes;
    GString *texts; /* of an SVG: its <text> elements */
} Sheet;

/* `zoom` is how many of the file's pixels make one of the painter's. */
Sheet *sheet_new(SheetKind kind, int width, int height, double zoom);

/* The file's contents. Nothing may be drawn afterwards on an SVG or PDF. */
GBytes *sheet_finish(Sheet *sheet, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* cairo writes an SVG's letters as outlines. This lays the text itself over them, unseen, so that it can be
 * searched, selected and read aloud. It does nothing on any other target. */
void sheet_note_text(cairo_t *cr, const char *text, double x, double baseline, double size);

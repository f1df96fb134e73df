/* A PNG, SVG or PDF file in the making. */
#include "config.h"

#include "render/sheet.h"

#include "scene/number.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <math.h>

static const cairo_user_data_key_t sheet_key;

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned length)
{
    g_string_append_len(bytes, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

Sheet *sheet_new(SheetKind kind, int width, int height, double zoom)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.kind = kind, .bytes = g_string_new(NULL), .texts = g_string_new(NULL)};
    cairo_surface_t *surface;
    if (kind == SHEET_SVG) {
        surface = cairo_svg_surface_create_for_stream(append_bytes, sheet->bytes, width, height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    } else if (kind == SHEET_PDF) {
        surface = cairo_pdf_surface_create_for_stream(append_bytes, sheet->bytes, width, height);
    } else {
        surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    }
    sheet->cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(sheet->cr, zoom, zoom);
    cairo_set_user_data(sheet->cr, &sheet_key, sheet, NULL);
    return sheet;
}

void sheet_note_text(cairo_t *cr, const char *text, double x, double baseline, double size)
{
    Sheet *sheet = cairo_get_user_data(cr, &sheet_key);
    if (sheet == NULL || sheet->kind != SHEET_SVG)
        return;
    /* XML has no way to write most control characters. */
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at))
        g_string_append_unichar(plain, g_unichar_isprint(g_utf8_get_char(at)) ? g_utf8_get_char(at) : ' ');
    g_autofree char *escaped = g_markup_escape_text(plain->str, -1);
    double unused = 0;
    cairo_user_to_device(cr, &x, &baseline);
    cairo_user_to_device_distance(cr, &size, &unused);
    g_string_append_printf(sheet->texts, "<text x=\"%s\" y=\"%s\" font-size=\"%s\">%s</text>\n",
                           number_text(round(x)).text, number_text(round(baseline)).text,
                           number_text(round(size)).text, escaped);
}

static void insert_texts(Sheet *sheet)
{
    const char *end = g_strrstr(sheet->bytes->str, "</svg>");
    g_autofree char *group = g_strdup_printf(
        "<g font-family=\"Cantarell, sans-serif\" fill-opacity=\"0\">\n%s</g>\n", sheet->texts->str);
    if (end != NULL && sheet->texts->len > 0)
        g_string_insert(sheet->bytes, end - sheet->bytes->str, group);
}

GBytes *sheet_finish(Sheet *sheet, GError **error)
{
    cairo_surface_t *surface = cairo_get_target(sheet->cr);
    cairo_status_t status = cairo_status(sheet->cr);
    if (status == CAIRO_STATUS_SUCCESS && sheet->kind == SHEET_PNG) {
        status = cairo_surface_write_to_png_stream(surface, append_bytes, g_string_truncate(sheet->bytes, 0));
    } else if (status == CAIRO_STATUS_SUCCESS) {
        cairo_surface_finish(surface);
        status = cairo_surface_status(surface);
        insert_texts(sheet);
    }
    if (status == CAIRO_STATUS_SUCCESS)
        return g_bytes_new(sheet->bytes->str, sheet->bytes->len);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Cannot draw the picture: %s"),
                cairo_status_to_string(status));
    return NULL;
}

void sheet_free(Sheet *sheet)
{
    cairo_destroy(sheet->cr);
    g_string_free(sheet->bytes, TRUE);
    g_string_free(sheet->texts, TRUE);
    g_free(sheet);
}

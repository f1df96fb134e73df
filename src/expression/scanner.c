/* The pieces of an expression's text. */
#include "config.h"

#include "expression/scanner.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <string.h>

Scanner scanner_start(const char *text)
{
    Scanner scanner = {text};
    if (strnlen(text, EXPRESSION_MAX_LENGTH + 1) > EXPRESSION_MAX_LENGTH)
        scanner_fail(&scanner, EXPRESSION_ERROR_LIMIT, _("This is too long: the limit in bytes is %d."),
                     EXPRESSION_MAX_LENGTH);
    else if (!g_utf8_validate(text, -1, NULL))
        scanner_fail(&scanner, EXPRESSION_ERROR_SYNTAX, _("This is not valid text."));
    return scanner;
}

void scanner_fail_with(Scanner *scanner, GError *error)
{
    if (scanner->error)
        g_error_free(error);
    else
        *scanner = (Scanner){"", error, scanner->next};
    scanner->next = "";
}

void scanner_fail(Scanner *scanner, ExpressionError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    scanner_fail_with(scanner, g_error_new_valist(EXPRESSION_ERROR, code, format, arguments));
    va_end(arguments);
}

void scanner_fail_here(Scanner *scanner)
{
    if (!scanner_peek(scanner)) {
        scanner_fail(scanner, EXPRESSION_ERROR_SYNTAX, _("A number is missing at the end."));
        return;
    }
    g_autofree char *rest = g_utf8_substring(scanner->next, 0, MIN(12, g_utf8_strlen(scanner->next, -1)));
    scanner_fail(scanner, EXPRESSION_ERROR_SYNTAX, _("“%s” makes no sense here."), rest);
}

gunichar scanner_peek(Scanner *scanner)
{
    while (g_unichar_isspace(g_utf8_get_char(scanner->next)) || g_ascii_isspace(*scanner->next))
        scanner->next = g_utf8_next_char(scanner->next);
    return g_utf8_get_char(scanner->next);
}

bool scanner_accept(Scanner *scanner, const char *choices)
{
    gunichar next = scanner_peek(scanner);
    if (!next || !g_utf8_strchr(choices, -1, next))
        return false;
    scanner->next = g_utf8_next_char(scanner->next);
    return true;
}

bool scanner_accept_text(Scanner *scanner, const char *text)
{
    if (!scanner_peek(scanner) || !g_str_has_prefix(scanner->next, text))
        return false;
    scanner->next += strlen(text);
    return true;
}

bool scanner_accept_word(Scanner *scanner, const char *word)
{
    if (!scanner_peek(scanner) || !g_str_has_prefix(scanner->next, word))
        return false;
    gunichar after = g_utf8_get_char(scanner->next + strlen(word));
    return !g_unichar_isalnum(after) && after != '_' && scanner_accept_text(scanner, word);
}

bool scanner_is_at_word(Scanner *scanner)
{
    gunichar next = scanner_peek(scanner);
    return g_unichar_isalpha(next) || next == u'°' || next == '%';
}

char *scanner_read_word(Scanner *scanner)
{
    const char *start = scanner->next;
    scanner->next = g_utf8_next_char(start);
    while (g_unichar_isalpha(g_utf8_get_char(scanner->next)))
        scanner->next = g_utf8_next_char(scanner->next);
    return g_strndup(start, scanner->next - start);
}

const char *scanner_end_of_identifier(const char *text)
{
    const char *end = text;
    while (*end == '_' || (end == text ? g_unichar_isalpha : g_unichar_isalnum)(g_utf8_get_char(end))) {
        /* A raised digit is a power. */
        if (g_unichar_type(g_utf8_get_char(end)) == G_UNICODE_OTHER_NUMBER)
            break;
        end = g_utf8_next_char(end);
    }
    return end;
}

/* Either decimal mark is welcome, but the foreign one also groups thousands where the user lives. */
static bool could_group_thousands(const char *digits)
{
    size_t whole = strcspn(digits, ".,");
    return digits[whole] && digits[whole] != localeconv()->decimal_point[0] && whole >= 1 && whole <= 3 &&
           digits[0] != '0' && strlen(digits + whole + 1) == 3;
}

static void check_decimal_mark(Scanner *scanner, CommaRule comma)
{
    bool either_mark = comma == COMMA_IS_MARK;
    g_autofree char *digits =
        g_strndup(scanner->next, strspn(scanner->next, comma == COMMA_ENDS ? "0123456789." : "0123456789.,"));
    const char *mark = strpbrk(digits, ".,");
    bool has_exponent = g_ascii_tolower(scanner->next[strlen(digits)]) == 'e';
    if (mark && strpbrk(mark + 1, ".,"))
        scanner_fail(scanner, EXPRESSION_ERROR_AMBIGUOUS,
                     _("“%s” has two decimal marks. Leave out thousands separators."), digits);
    else if (!either_mark && mark && *mark == ',')
        scanner_fail(scanner, EXPRESSION_ERROR_SYNTAX,
                     _("“%s” has a comma. Write a number with a full stop, such as 1.5."), digits);
    else if (either_mark && !has_exponent && could_group_thousands(digits))
        scanner_fail(scanner, EXPRESSION_ERROR_AMBIGUOUS,
                     _("“%s” can be read in two ways. Use “%s” for decimals, and nothing between thousands."),
                     digits, localeconv()->decimal_point);
}

double scanner_read_number(Scanner *scanner, CommaRule comma)
{
    gunichar next = scanner_peek(scanner);
    if (!g_ascii_isdigit(*scanner->next) && next != '.' && next != ',')
        scanner_fail_here(scanner);
    check_decimal_mark(scanner, comma);

    g_autofree char *text = g_strdelimit(g_strdup(scanner->next), comma == COMMA_ENDS ? "" : ",", '.');
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (end == text) {
        scanner_fail_here(scanner);
        return 1;
    }
    scanner->next += end - text;
    return value;
}

/* The end of the key after a full stop, or NULL if none follows. */
static const char *find_end_of_key(const char *stop)
{
    if (*stop != '.' || !g_ascii_isalpha(stop[1]))
        return NULL;
    return stop + strspn(stop, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.");
}

char *scanner_read_quoted(Scanner *scanner)
{
    GString *id = g_string_new(NULL);
    const char *next = scanner->next;
    for (; *next && (next[0] != '\'' || next[1] == '\''); next += *next == '\'' ? 2 : 1)
        g_string_append_c(id, *next);
    if (*next)
        scanner->next = next + 1;
    else
        scanner_fail(scanner, EXPRESSION_ERROR_SYNTAX, _("A closing quote is missing."));
    return g_string_free(id, FALSE);
}

char *scanner_read_key(Scanner *scanner)
{
    const char *start = scanner->next, *end = find_end_of_key(start);
    scanner->next = end ? end : start;
    return g_strndup(start, scanner->next - start);
}

char *scanner_read_name(Scanner *scanner, const ExpressionScope *scope)
{
    scanner_peek(scanner);
    const char *start = scanner->next, *stop = start + strcspn(start, "."), *end = find_end_of_key(stop);
    if (!end)
        return NULL;
    /* "1.e3" is a number, even where an object is called "1". */
    char *end_of_number;
    g_ascii_strtod(start, &end_of_number);
    g_autofree char *id = g_strndup(start, stop - start);
    if (end_of_number >= end || !scope->has_id(scope, id))
        return NULL;
    scanner->next = end;
    return g_strndup(start, end - start);
}

char *scanner_guess_name(Scanner *scanner, const char *others)
{
    const char *stop = scanner->next;
    while (*stop && (g_unichar_isalnum(g_utf8_get_char(stop)) || strchr(others, *stop)))
        stop = g_utf8_next_char(stop);
    const char *end = find_end_of_key(stop);
    return end ? g_strndup(scanner->next, end - scanner->next) : NULL;
}

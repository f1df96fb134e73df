/* A recursive-descent reader of arithmetic with units, and the matching formatter. */
#include "config.h"

#include "editor/fields/field.h"
#include "editor/fields/quantity.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>
#include <string.h>

G_DEFINE_QUARK(carom_field_error, field_error)

static const Quantity degree = {.value = G_PI / 180, .powers[BASE_ANGLE] = 1, .has_unit = true};
static const Quantity radian = {.value = 1, .powers[BASE_ANGLE] = 1, .has_unit = true};
static const Quantity one = {.value = 1};

/* The first error empties `next`, so that every rule then ends without needing to check for it. */
typedef struct {
    const char *next;
    int depth;
    Quantity unit; /* what a bare number counts */
    GError *error;
} Parser;

static Quantity parse_sum(Parser *parser);
static Quantity parse_signed(Parser *parser);

G_GNUC_PRINTF(3, 4) static Quantity fail(Parser *parser, FieldError code, const char *format, ...)
{
    if (!parser->error) {
        va_list arguments;
        va_start(arguments, format);
        parser->error = g_error_new_valist(FIELD_ERROR, code, format, arguments);
        va_end(arguments);
    }
    parser->next = "";
    return one;
}

static gunichar peek(Parser *parser)
{
    while (g_unichar_isspace(g_utf8_get_char(parser->next)))
        parser->next = g_utf8_next_char(parser->next);
    return g_utf8_get_char(parser->next);
}

/* Passes the next character if it is one of `choices`. */
static bool accept(Parser *parser, const char *choices)
{
    gunichar next = peek(parser);
    if (!next || !g_utf8_strchr(choices, -1, next))
        return false;
    parser->next = g_utf8_next_char(parser->next);
    return true;
}

static Quantity fail_here(Parser *parser)
{
    if (!peek(parser))
        return fail(parser, FIELD_ERROR_SYNTAX, _("A number is missing at the end."));
    g_autofree char *rest = g_utf8_substring(parser->next, 0, MIN(12, g_utf8_strlen(parser->next, -1)));
    return fail(parser, FIELD_ERROR_SYNTAX, _("“%s” makes no sense here."), rest);
}

/* Gives a bare number the unit that it stands for. */
static Quantity with_unit(Quantity quantity, Quantity unit)
{
    if (quantity.has_unit)
        return quantity;
    if (quantity_same_dimension(unit, radian))
        unit = quantity.has_pi ? radian : degree;
    return quantity_multiply(quantity, unit);
}

/* Either decimal mark is welcome, but the foreign one also groups thousands where the user lives. */
static bool could_group_thousands(const char *digits)
{
    size_t whole = strcspn(digits, ".,");
    return digits[whole] && digits[whole] != localeconv()->decimal_point[0] && whole >= 1 && whole <= 3 &&
           digits[0] != '0' && strlen(digits + whole + 1) == 3;
}

static Quantity parse_number(Parser *parser)
{
    g_autofree char *digits = g_strndup(parser->next, strspn(parser->next, "0123456789.,"));
    const char *mark = strpbrk(digits, ".,");
    if (mark && strpbrk(mark + 1, ".,"))
        return fail(parser, FIELD_ERROR_AMBIGUOUS,
                    _("“%s” has two decimal marks. Leave out thousands separators."), digits);
    bool has_exponent = g_ascii_tolower(parser->next[strlen(digits)]) == 'e';
    if (!has_exponent && could_group_thousands(digits))
        return fail(parser, FIELD_ERROR_AMBIGUOUS,
                    _("“%s” can be read in two ways. Use “%s” for decimals, and nothing between thousands."),
                    digits, localeconv()->decimal_point);

    g_autofree char *text = g_strdelimit(g_strdup(parser->next), ",", '.');
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (end == text)
        return fail_here(parser);
    parser->next += end - text;
    return (Quantity){.value = value};
}

/* What follows an opening bracket. */
static Quantity parse_group(Parser *parser, Quantity bare_unit)
{
    Quantity outer_unit = parser->unit;
    parser->unit = bare_unit;
    Quantity inside = parse_sum(parser);
    parser->unit = outer_unit;
    if (accept(parser, ")"))
        return inside;
    return peek(parser) ? fail_here(parser) : fail(parser, FIELD_ERROR_SYNTAX, _("A “)” is missing."));
}

static Quantity parse_trigonometry(Parser *parser, const char *name, double (*function)(double))
{
    Quantity angle = with_unit(parse_group(parser, radian), radian);
    if (!quantity_same_dimension(angle, radian))
        return fail(parser, FIELD_ERROR_UNIT, _("“%s” needs an angle."), name);
    return (Quantity){.value = function(angle.value)};
}

static Quantity parse_call(Parser *parser, const char *name)
{
    if (g_str_equal(name, "sqrt"))
        return quantity_raise(parse_group(parser, one), 0.5);
    if (g_str_equal(name, "sin"))
        return parse_trigonometry(parser, name, sin);
    if (g_str_equal(name, "cos"))
        return parse_trigonometry(parser, name, cos);
    if (g_str_equal(name, "tan"))
        return parse_trigonometry(parser, name, tan);
    return fail(parser, FIELD_ERROR_SYNTAX, _("There is no function “%s”. Try sqrt, sin, cos or tan."), name);
}

static bool starts_name(gunichar character)
{
    return g_unichar_isalpha(character) || character == u'°' || character == '%';
}

static Quantity parse_name(Parser *parser)
{
    const char *start = parser->next;
    parser->next = g_utf8_next_char(start);
    while (g_unichar_isalpha(g_utf8_get_char(parser->next)))
        parser->next = g_utf8_next_char(parser->next);
    g_autofree char *name = g_strndup(start, parser->next - start);

    Quantity unit;
    if (g_ascii_strcasecmp(name, "pi") == 0 || g_str_equal(name, "π"))
        return (Quantity){.value = G_PI, .has_pi = true};
    if (quantity_from_unit(name, &unit))
        return unit;
    if (accept(parser, "("))
        return parse_call(parser, name);
    return fail(parser, FIELD_ERROR_UNIT, _("“%s” is neither a number nor a known unit."), name);
}

static Quantity parse_atom(Parser *parser)
{
    gunichar next = peek(parser);
    if (accept(parser, "("))
        return parse_group(parser, parser->unit);
    if (starts_name(next))
        return parse_name(parser);
    if (g_ascii_isdigit(*parser->next) || next == '.' || next == ',')
        return parse_number(parser);
    return fail_here(parser);
}

static Quantity parse_power(Parser *parser)
{
    Quantity base = parse_atom(parser);
    if (accept(parser, "^")) {
        Quantity exponent = parse_signed(parser);
        if (!quantity_same_dimension(exponent, one))
            return fail(parser, FIELD_ERROR_UNIT, _("An exponent cannot have a unit."));
        return quantity_raise(base, exponent.value);
    }
    bool inverse = accept(parser, "⁻");
    int superscript = accept(parser, "¹") ? 1 : accept(parser, "²") ? 2 : accept(parser, "³") ? 3 : 0;
    if (!superscript)
        return inverse ? fail_here(parser) : base;
    return quantity_raise(base, inverse ? -superscript : superscript);
}

/* Every recursion passes through here, so this is where it is bounded. */
static Quantity parse_signed(Parser *parser)
{
    if (parser->depth > FIELD_MAX_NESTING)
        return fail(parser, FIELD_ERROR_LIMIT, _("Brackets and signs are nested too deeply."));
    parser->depth++;
    Quantity result;
    if (accept(parser, "-−–")) {
        result = parse_signed(parser);
        result.value = -result.value;
    } else {
        result = accept(parser, "+") ? parse_signed(parser) : parse_power(parser);
    }
    parser->depth--;
    return result;
}

/* Names multiply what they follow: "2 pi", "3 N m". So does the unit "1/s". */
static Quantity parse_names(Parser *parser, Quantity product)
{
    while (starts_name(peek(parser)))
        product = quantity_multiply(product, parse_signed(parser));
    if (g_str_has_prefix(parser->next, "1/") && g_ascii_isalpha(parser->next[2]))
        parser->next++;
    return product;
}

/* "10 m / 2 s" divides by two seconds, but "1/2 m" is half a metre. */
static Quantity parse_division(Parser *parser, Quantity dividend)
{
    Quantity divisor = parse_signed(parser);
    Quantity names = parse_names(parser, one);
    if (divisor.value == 0)
        return fail(parser, FIELD_ERROR_NOT_FINITE, _("This divides by zero."));
    if (names.has_unit && !dividend.has_unit && !divisor.has_unit)
        return quantity_multiply(quantity_divide(dividend, divisor), names);
    return quantity_divide(dividend, quantity_multiply(divisor, names));
}

static Quantity parse_product(Parser *parser)
{
    Quantity product = parse_names(parser, parse_signed(parser));
    for (;;) {
        if (accept(parser, "*×·⋅"))
            product = parse_names(parser, quantity_multiply(product, parse_signed(parser)));
        else if (accept(parser, "/÷"))
            product = parse_division(parser, product);
        else
            return product;
    }
}

static Quantity add(Parser *parser, Quantity a, Quantity b, double sign)
{
    bool degrees_and_radians = a.has_pi != b.has_pi && quantity_same_dimension(parser->unit, radian);
    if (a.has_unit || b.has_unit || degrees_and_radians) {
        a = with_unit(a, parser->unit);
        b = with_unit(b, parser->unit);
    }
    if (!quantity_same_dimension(a, b))
        return fail(parser, FIELD_ERROR_UNIT, _("Amounts of different kinds cannot be added."));
    a.value += sign * b.value;
    return a;
}

static Quantity parse_sum(Parser *parser)
{
    Quantity sum = parse_product(parser);
    for (;;) {
        if (accept(parser, "+"))
            sum = add(parser, sum, parse_product(parser), 1);
        else if (accept(parser, "-−–"))
            sum = add(parser, sum, parse_product(parser), -1);
        else
            return sum;
    }
}

static Quantity read_unit(const char *unit)
{
    Parser parser = {.next = unit && *unit ? unit : "1", .unit = one};
    Quantity quantity = parse_sum(&parser);
    g_assert_no_error(parser.error);
    return quantity;
}

static void check_dimension(Parser *parser, Quantity typed, const char *unit)
{
    /* "Per radian" is commonly left unsaid, as in a torsion spring of 5 N·m. */
    if (parser->unit.powers[BASE_ANGLE] < 0 && typed.powers[BASE_ANGLE] == 0)
        typed.powers[BASE_ANGLE] = parser->unit.powers[BASE_ANGLE];
    if (quantity_same_dimension(typed, parser->unit))
        return;
    if (*field_shown_unit(unit))
        fail(parser, FIELD_ERROR_UNIT, _("That unit does not fit here. Give the value in %s."),
             field_shown_unit(unit));
    else
        fail(parser, FIELD_ERROR_UNIT, _("This is a plain number, without a unit."));
}

bool field_parse(const char *text, const char *unit, double *value, GError **error)
{
    Parser parser = {.next = text, .unit = read_unit(unit)};
    if (strnlen(text, FIELD_MAX_LENGTH + 1) > FIELD_MAX_LENGTH)
        fail(&parser, FIELD_ERROR_LIMIT, _("This is too long for a number."));
    else if (!g_utf8_validate(text, -1, NULL))
        fail(&parser, FIELD_ERROR_SYNTAX, _("This is not valid text."));
    else if (!peek(&parser))
        fail(&parser, FIELD_ERROR_SYNTAX, _("Type a number."));

    Quantity typed = with_unit(parse_sum(&parser), parser.unit);
    if (peek(&parser))
        fail_here(&parser);
    check_dimension(&parser, typed, unit);
    if (isnan(typed.value))
        fail(&parser, FIELD_ERROR_NOT_FINITE, _("The result is not a real number."));
    if (isinf(typed.value))
        fail(&parser, FIELD_ERROR_NOT_FINITE, _("The result is too large."));

    if (parser.error) {
        g_propagate_error(error, parser.error);
        return false;
    }
    *value = typed.value;
    return true;
}

static bool is_angle(const char *unit)
{
    return g_strcmp0(unit, "rad") == 0;
}

char *field_format(double value, const char *unit, int digits)
{
    double shown = is_angle(unit) ? value / degree.value : value;
    if (shown == 0) /* "-0" puzzles people */
        return g_strdup("0");
    if (fabs(shown) < 1e10 && fabs(shown) >= pow(10, digits - 1))
        return g_strdup_printf("%.0f", shown);
    return g_strdup_printf("%.*g", digits, shown);
}

const char *field_shown_unit(const char *unit)
{
    return is_angle(unit) ? "°" : unit ? unit : "";
}

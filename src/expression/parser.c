/* A recursive-descent parser. From the loosest binding to the tightest, its rules are: or, and, not,
 * comparison, sum, product, sign, power and atom. A typed number starts at the sum. */
#include "config.h"

#include "expression/parser.h"

#include "expression/term.h"

#include <glib/gi18n-lib.h>

static Term parse_whole(Parser *parser);
static Term parse_signed(Parser *parser);

static Term fail_here(Parser *parser)
{
    scanner_fail_here(&parser->scanner);
    return term_constant(one);
}

static bool accept(Parser *parser, const char *choices)
{
    return scanner_accept(&parser->scanner, choices);
}

/* Atoms */

static void close_bracket(Parser *parser)
{
    if (accept(parser, ")"))
        return;
    if (scanner_peek(&parser->scanner))
        scanner_fail_here(&parser->scanner);
    else
        scanner_fail(&parser->scanner, EXPRESSION_ERROR_SYNTAX, _("A “)” is missing."));
}

static Term parse_inner(Parser *parser, Quantity bare_unit, bool in_arguments)
{
    Quantity outer_unit = parser->unit;
    bool outer_arguments = parser->in_arguments;
    parser->unit = bare_unit;
    parser->in_arguments = in_arguments;
    Term inside = parse_whole(parser);
    parser->unit = outer_unit;
    parser->in_arguments = outer_arguments;
    return inside;
}

static Term parse_next_argument(Parser *parser, const Function *function)
{
    if (!accept(parser, ","))
        return FAIL(parser, EXPRESSION_ERROR_SYNTAX, _("“%s” needs more numbers, with commas between them."),
                    function->name);
    return parse_inner(parser, one, true);
}

static Term apply_to_several(Parser *parser, const Function *function, Term first)
{
    Operator operation = function->operation;
    Term second = parse_next_argument(parser, function);
    if (operation == OPERATOR_IF) {
        Term otherwise = parse_next_argument(parser, function);
        return term_operate_on_three(parser, operation, second, otherwise, term_node(parser, first));
    }
    if (operation == OPERATOR_RANDOM || operation == OPERATOR_NORMAL) {
        Node draw = {operation == OPERATOR_RANDOM ? NODE_UNIFORM : NODE_GAUSSIAN};
        return term_operate_on_three(parser, operation, first, second, term_add_node(parser, draw));
    }
    Quantity like = function->units == UNITS_KEPT ? first.quantity : radian;
    Term result = term_operate(parser, operation, first, second, like);
    while (function->arguments == TWO_OR_MORE && scanner_peek(&parser->scanner) == ',')
        result = term_operate(parser, operation, result, parse_next_argument(parser, function), like);
    return result;
}

/* What follows the opening bracket. */
static Term parse_call(Parser *parser, const Function *function)
{
    if (function->arguments != 1 && !parser->scope)
        return FAIL(parser, EXPRESSION_ERROR_SYNTAX, _("“%s” works only in a formula. Start with “=”."),
                    function->name);
    Quantity bare_unit = function->units == UNITS_OF_ANGLE ? radian
                         : function->units == UNITS_KEPT   ? parser->unit
                                                           : one;
    Term first = parse_inner(parser, bare_unit, function->arguments != 1);
    Term result = function->arguments == 1 ? term_apply_to_one(parser, function, first)
                                           : apply_to_several(parser, function, first);
    close_bracket(parser);
    return result;
}

/* The id was written from `start` to `end`. */
static Term bind_name(Parser *parser, const char *name, const char *start, const char *end)
{
    if (parser->scanner.error)
        return term_constant(one);
    GError *error = NULL;
    TextSpan id = {(int)(start - parser->text), (int)(end - parser->text)};
    const char *unit = parser->scope->bind(parser->scope, name, id, &error);
    if (!unit) {
        parser->scanner.next = start;
        scanner_fail_with(&parser->scanner, error);
        return term_constant(one);
    }
    NodeIndex node = term_add_node(parser, (Node){NODE_VARIABLE, .variable = parser->variable_count++});
    return g_str_equal(unit, ANY_UNIT) ? (Term){TERM_COMPUTED, one, node}
                                       : (Term){TERM_VARIABLE, parse_unit(unit), node};
}

/* The name is just as it was written from `start` on. */
static Term bind_written(Parser *parser, const char *name, const char *start)
{
    parser->scanner.next = start + strlen(name);
    return bind_name(parser, name, start, start + strcspn(name, "."));
}

static Term parse_quoted_name(Parser *parser, const char *start)
{
    g_autofree char *id = scanner_read_quoted(&parser->scanner);
    const char *end = parser->scanner.next;
    g_autofree char *key = scanner_read_key(&parser->scanner);
    g_autofree char *name = g_strconcat(id, key, NULL);
    return bind_name(parser, name, start, end);
}

static bool follows(const char *end, const char *start, const char *between)
{
    return end && end + strspn(end, between) >= start;
}

/* In a formula "t" is far more likely meant for the time than for a tonne. */
static bool may_be_unit(const Parser *parser, const char *start, const char *word)
{
    return !parser->scope ||
           (!g_str_equal(word, "t") && (follows(parser->end_of_number, start, " \u00a0\u202f)") ||
                                        follows(parser->end_of_unit, start, " */·⋅^-0123456789⁻¹²³(")));
}

/* A name whose id the scope lacks is still bound, as the scope can tell best what was meant. */
static Term parse_word(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    const char *start = scanner->next;
    g_autofree char *surely_name = parser->scope ? scanner_guess_name(scanner, "_") : NULL;
    if (surely_name)
        return bind_written(parser, surely_name, start);

    g_autofree char *identifier = g_strndup(start, scanner_end_of_identifier(start) - start);
    Scanner ahead = {start + strlen(identifier)};
    bool is_called = scanner_accept(&ahead, "(");
    if (is_called && function_find(identifier)) {
        scanner->next = ahead.next;
        return parse_call(parser, function_find(identifier));
    }
    if (parser->scope && parser->scope->has_word(parser->scope, identifier))
        return bind_written(parser, identifier, start);

    g_autofree char *word = scanner_read_word(scanner);
    Quantity unit;
    if (g_ascii_strcasecmp(word, "pi") == 0 || g_str_equal(word, "π")) {
        parser->end_of_number = scanner->next;
        return term_constant((Quantity){.value = G_PI, .has_pi = true});
    }
    if (may_be_unit(parser, start, word) && quantity_from_unit(word, &unit)) {
        parser->end_of_unit = scanner->next;
        return term_constant(unit);
    }
    scanner->next = start;
    if (is_called)
        return FAIL(parser, EXPRESSION_ERROR_SYNTAX, _("There is no function “%s”."), identifier);
    if (!parser->scope)
        return FAIL(parser, EXPRESSION_ERROR_UNIT, _("“%s” is neither a number nor a known unit."), word);
    g_autofree char *maybe_name = scanner_guess_name(scanner, "_- ");
    if (maybe_name)
        return bind_written(parser, maybe_name, start);
    return *identifier ? bind_written(parser, identifier, start) : fail_here(parser);
}

/* An id may begin with a sign, a bracket or a keyword, so a known name comes before any of those. */
static bool is_at_name(const Parser *parser)
{
    Scanner ahead = {parser->scanner.next};
    g_autofree char *name = parser->scope ? scanner_read_name(&ahead, parser->scope) : NULL;
    return name != NULL;
}

static Term parse_atom(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    scanner_peek(scanner);
    const char *start = scanner->next;
    g_autofree char *name = parser->scope ? scanner_read_name(scanner, parser->scope) : NULL;
    if (name)
        return bind_written(parser, name, start);
    if (parser->scope && accept(parser, "'"))
        return parse_quoted_name(parser, start);
    if (accept(parser, "(")) {
        Term inside = parse_inner(parser, parser->unit, false);
        close_bracket(parser);
        return inside;
    }
    if (scanner_is_at_word(scanner) || (parser->scope && *start == '_'))
        return parse_word(parser);
    CommaRule comma = !parser->scope ? COMMA_IS_MARK : parser->in_arguments ? COMMA_ENDS : COMMA_REFUSED;
    double number = scanner_read_number(scanner, comma);
    parser->end_of_number = scanner->next;
    return term_constant((Quantity){.value = number});
}

/* Arithmetic */

static Term parse_power(Parser *parser)
{
    Term base = parse_atom(parser);
    if (accept(parser, "^")) {
        Term exponent = parse_signed(parser);
        if (exponent.kind == TERM_CONSTANT && !quantity_same_dimension(exponent.quantity, one))
            return FAIL(parser, EXPRESSION_ERROR_UNIT, _("An exponent cannot have a unit."));
        return term_raise_to(parser, base, exponent);
    }
    bool inverse = accept(parser, "⁻");
    int superscript = accept(parser, "¹") ? 1 : accept(parser, "²") ? 2 : accept(parser, "³") ? 3 : 0;
    if (!superscript)
        return inverse ? fail_here(parser) : base;
    return term_raise_to(parser, base,
                         term_constant((Quantity){.value = inverse ? -superscript : superscript}));
}

/* Every recursion passes through here, so this is where it is bounded. */
static Term parse_nested(Parser *parser, Term (*rule)(Parser *parser))
{
    if (parser->depth > EXPRESSION_MAX_NESTING)
        return FAIL(parser, EXPRESSION_ERROR_LIMIT, _("Brackets and signs are nested too deeply."));
    parser->depth++;
    Term term = rule(parser);
    parser->depth--;
    return term;
}

static Term parse_sign_and_power(Parser *parser)
{
    if (is_at_name(parser))
        return parse_power(parser);
    if (accept(parser, "-−–"))
        return term_keep_dimension(parser, OPERATOR_NEGATE, parse_signed(parser));
    return accept(parser, "+") ? parse_signed(parser) : parse_power(parser);
}

static Term parse_signed(Parser *parser)
{
    return parse_nested(parser, parse_sign_and_power);
}

static bool is_at_plain_word(Scanner ahead)
{
    return scanner_is_at_word(&ahead) && !scanner_accept_word(&ahead, "and") &&
           !scanner_accept_word(&ahead, "or");
}

/* A sign that leans on what follows it, as in "7 % -3", and so is no part of a sum, as in "7% - 3". */
static bool is_at_leaning_sign(Scanner ahead)
{
    return scanner_accept(&ahead, "+-−–") && *ahead.next != ' ';
}

/* A per cent sign that follows a number, and no operand follows, is a unit. */
static bool is_at_remainder(Parser *parser)
{
    Scanner ahead = {parser->scanner.next};
    if (!parser->scope || !scanner_accept(&ahead, "%"))
        return false;
    return !follows(parser->end_of_number, ahead.next - 1, " ") || is_at_plain_word(ahead) ||
           is_at_leaning_sign(ahead) || scanner_accept(&ahead, "0123456789.('");
}

static bool is_at_factor(Parser *parser)
{
    return is_at_plain_word((Scanner){parser->scanner.next}) && !is_at_remainder(parser);
}

/* Words multiply what they follow: "2 pi", "3 N m". So does the unit "1/s". */
static Term parse_words(Parser *parser, Term product)
{
    while (is_at_factor(parser))
        product = term_multiply(parser, product, parse_signed(parser));
    if (g_str_has_prefix(parser->scanner.next, "1/") && g_ascii_isalpha(parser->scanner.next[2]))
        parser->scanner.next++;
    return product;
}

/* "10 m / 2 s" divides by two seconds, but "1/2 m" is half a metre, and "1/2 ball.mass" half the mass. */
static Term parse_division(Parser *parser, Term dividend)
{
    Term divisor = parse_signed(parser);
    Term words = parse_words(parser, term_constant(one));
    if (divisor.kind == TERM_CONSTANT && divisor.quantity.value == 0)
        return FAIL(parser, EXPRESSION_ERROR_NOT_FINITE, _("This divides by zero."));
    bool is_fraction = dividend.kind == TERM_CONSTANT && !dividend.quantity.has_unit &&
                       divisor.kind == TERM_CONSTANT && !divisor.quantity.has_unit;
    if (is_fraction && (words.quantity.has_unit || words.kind != TERM_CONSTANT))
        return term_multiply(parser, term_divide(parser, dividend, divisor), words);
    return term_divide(parser, dividend, term_multiply(parser, divisor, words));
}

static Term parse_product(Parser *parser)
{
    Term product = parse_words(parser, parse_signed(parser));
    for (;;) {
        if (accept(parser, "*×·⋅"))
            product = parse_words(parser, term_multiply(parser, product, parse_signed(parser)));
        else if (accept(parser, "/÷"))
            product = parse_division(parser, product);
        else if (is_at_remainder(parser) && accept(parser, "%"))
            product = term_operate(parser, OPERATOR_REMAINDER, product,
                                   parse_words(parser, parse_signed(parser)), product.quantity);
        else
            return product;
    }
}

static Term parse_sum(Parser *parser)
{
    Term sum = parse_product(parser);
    for (;;) {
        if (accept(parser, "+"))
            sum = term_add(parser, OPERATOR_ADD, sum, parse_product(parser));
        else if (accept(parser, "-−–"))
            sum = term_add(parser, OPERATOR_SUBTRACT, sum, parse_product(parser));
        else
            return sum;
    }
}

/* Questions */

static Term parse_comparison(Parser *parser)
{
    /* Longer signs come before those that they begin with. */
    static const struct {
        const char *sign;
        Operator operation;
    } comparisons[] = {
        {"<=", OPERATOR_LESS_OR_EQUAL}, {">=", OPERATOR_GREATER_OR_EQUAL},
        {"!=", OPERATOR_UNEQUAL},       {"==", OPERATOR_EQUAL},
        {"<", OPERATOR_LESS},           {">", OPERATOR_GREATER},
        {"=", OPERATOR_EQUAL},
    };
    Term left = parse_sum(parser);
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        if (!scanner_accept_text(&parser->scanner, comparisons[i].sign))
            continue;
        Term right = parse_sum(parser);
        if (term_units_clash(left, right))
            return FAIL(parser, EXPRESSION_ERROR_UNIT, _("Amounts of different kinds cannot be compared."));
        return term_ask(parser, comparisons[i].operation, left, right);
    }
    return left;
}

static Term parse_not(Parser *parser)
{
    if (is_at_name(parser) || !scanner_accept_word(&parser->scanner, "not"))
        return parse_comparison(parser);
    Term operand = parse_nested(parser, parse_not);
    return term_ask(parser, OPERATOR_NOT, operand, operand);
}

static Term parse_and(Parser *parser)
{
    Term all = parse_not(parser);
    while (scanner_accept_word(&parser->scanner, "and"))
        all = term_ask(parser, OPERATOR_AND, all, parse_not(parser));
    return all;
}

static Term parse_or(Parser *parser)
{
    Term any = parse_and(parser);
    while (scanner_accept_word(&parser->scanner, "or"))
        any = term_ask(parser, OPERATOR_OR, any, parse_and(parser));
    return any;
}

static Term parse_whole(Parser *parser)
{
    return parser->scope ? parse_or(parser) : parse_sum(parser);
}

/* Whole texts */

static Term parse_to_end(Parser *parser)
{
    Term whole = parse_whole(parser);
    return scanner_peek(&parser->scanner) ? fail_here(parser) : whole;
}

static bool report(Parser *parser, GError **error)
{
    if (!parser->scanner.error)
        return true;
    g_propagate_error(error, parser->scanner.error);
    return false;
}

Quantity parse_unit(const char *unit)
{
    Parser parser = {scanner_start(unit && *unit ? unit : "1"), .unit = one};
    Quantity quantity = parse_to_end(&parser).quantity;
    g_assert_no_error(parser.scanner.error);
    return quantity;
}

bool parse_typed_number(const char *text, Quantity bare_unit, Quantity *number, GError **error)
{
    Parser parser = {scanner_start(text), .unit = bare_unit};
    if (!scanner_peek(&parser.scanner))
        scanner_fail(&parser.scanner, EXPRESSION_ERROR_SYNTAX, _("Type a number."));
    *number = quantity_with_unit(parse_to_end(&parser).quantity, bare_unit);
    term_check_finite(&parser, number->value);
    return report(&parser, error);
}

GArray *parse_formula(const char *text, ExpressionScope *scope, bool *is_boolean, GError **error)
{
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    Parser parser = {scanner_start(text), .unit = one, .scope = scope, .nodes = nodes, .text = text};
    Term whole = parse_to_end(&parser);
    NodeIndex last = term_node(&parser, whole);
    g_array_set_size(nodes, last + 1);
    *is_boolean = whole.is_boolean;
    scope->mistake = parser.scanner.error ? (int)(parser.scanner.mistake - text) : 0;
    return report(&parser, error) ? g_steal_pointer(&nodes) : NULL;
}

/* Our own trigonometry against libm's, in extended precision. */
#include "geometry/vec2.h"

#include <float.h>
#include <glib.h>

static void test_zero_is_exact(void)
{
    Rotation none = rotation_from_angle(0);
    g_assert_cmpfloat(none.c, ==, 1);
    g_assert_cmpfloat(none.s, ==, 0);
    g_assert_cmpfloat(vec2_angle(vec2(0, 0)), ==, 0);
    g_assert_cmpfloat(vec2_angle(vec2(-2, 0)), ==, G_PI);
    g_assert_cmpfloat(vec2_angle(vec2(0, -2)), ==, -G_PI_2);
}

static void assert_last_bits(double actual, long double exact)
{
    g_assert_cmpfloat((double)fabsl(actual - exact), <=, 2 * DBL_EPSILON * (double)fabsl(exact));
}

static void test_rotation(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 100000; i++) {
        double angle = g_rand_double_range(random, -1, 1) * pow(10, g_rand_double_range(random, -4, 6));
        Rotation r = rotation_from_angle(angle);
        assert_last_bits(r.c, cosl(angle));
        assert_last_bits(r.s, sinl(angle));
        g_assert_cmpfloat(rotation_from_angle(-angle).s, ==, -r.s);
    }
    for (int quarters = 1; quarters < 1000; quarters++) {
        double angle = quarters * G_PI_2;
        assert_last_bits(rotation_from_angle(angle).c, cosl(angle));
        assert_last_bits(rotation_from_angle(angle).s, sinl(angle));
    }
}

static void test_huge_angles(void)
{
    for (int power = 6; power < 16; power++) {
        double angle = 1.2345 * pow(10, power);
        g_assert_cmpfloat_with_epsilon(rotation_from_angle(angle).s, sin(angle), 1e-15);
    }
    Rotation r = rotation_from_angle(-DBL_MAX);
    g_assert_cmpfloat_with_epsilon(r.c * r.c + r.s * r.s, 1, 1e-15);
    g_assert_true(isnan(rotation_from_angle(INFINITY).c));
    g_assert_true(isnan(rotation_from_angle(NAN).s));
}

static void test_arctangent(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 100000; i++) {
        Vec2 v = {g_rand_double_range(random, -1, 1), g_rand_double_range(random, -1, 1)};
        assert_last_bits(vec2_angle(v), atan2l(v.y, v.x));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/angle/zero-is-exact", test_zero_is_exact);
    g_test_add_func("/angle/rotation", test_rotation);
    g_test_add_func("/angle/huge", test_huge_angles);
    g_test_add_func("/angle/arctangent", test_arctangent);
    return g_test_run();
}

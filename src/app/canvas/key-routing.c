/* Decides who gets a key. */
#include "app/canvas/key-routing.h"

#include "app/timeline/playback-actions.h"
#include "app/widgets/key-layout.h"

typedef struct {
    GtkWindow *window;
    CaromCanvas *canvas;
    CaromDocument *document;
    GHashTable *scene_keys; /* keycode to the name it went down with: Shift may have changed by its release */
    const GtkWidget *confirmed; /* had the focus when Enter went down; only ever compared */
    bool tabbing; /* the focus was last moved by keyboard, so Space and Enter are the widget's */
} Router;

static const struct {
    guint keyval;
    ToolKey key;
} tool_keys[] = {
    {GDK_KEY_Escape, TOOL_KEY_ESCAPE},       {GDK_KEY_Return, TOOL_KEY_ENTER},
    {GDK_KEY_KP_Enter, TOOL_KEY_ENTER},      {GDK_KEY_BackSpace, TOOL_KEY_BACKSPACE},
    {GDK_KEY_Delete, TOOL_KEY_DELETE},       {GDK_KEY_Left, TOOL_KEY_LEFT},
    {GDK_KEY_Right, TOOL_KEY_RIGHT},         {GDK_KEY_Up, TOOL_KEY_UP},
    {GDK_KEY_Down, TOOL_KEY_DOWN},           {GDK_KEY_Page_Up, TOOL_KEY_PAGE_UP},
    {GDK_KEY_Page_Down, TOOL_KEY_PAGE_DOWN}, {GDK_KEY_plus, TOOL_KEY_PLUS},
    {GDK_KEY_equal, TOOL_KEY_PLUS},          {GDK_KEY_KP_Add, TOOL_KEY_PLUS},
    {GDK_KEY_minus, TOOL_KEY_MINUS},         {GDK_KEY_KP_Subtract, TOOL_KEY_MINUS},
};

Modifiers modifiers_from_gdk(GdkModifierType state)
{
    return (state & GDK_SHIFT_MASK ? MODIFIER_SHIFT : 0) | (state & GDK_CONTROL_MASK ? MODIFIER_CONTROL : 0) |
           (state & GDK_ALT_MASK ? MODIFIER_ALT : 0);
}

static GdkModifierType mask_of_key(guint keyval)
{
    if (keyval == GDK_KEY_Shift_L || keyval == GDK_KEY_Shift_R)
        return GDK_SHIFT_MASK;
    if (keyval == GDK_KEY_Control_L || keyval == GDK_KEY_Control_R)
        return GDK_CONTROL_MASK;
    return keyval == GDK_KEY_Alt_L || keyval == GDK_KEY_Alt_R ? GDK_ALT_MASK : 0;
}

static bool is_command(GdkModifierType state)
{
    return state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK);
}

static guint unshifted(GtkEventController *controller, guint keycode)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    guint keyval = GDK_KEY_VoidSymbol;
    gdk_display_translate_key(gdk_event_get_display(event), keycode, 0, (int)gdk_key_event_get_layout(event),
                              &keyval, NULL, NULL, NULL);
    return keyval;
}

static bool offer_to_scene(Router *router, guint keyval, guint keycode)
{
    const char *name = gdk_keyval_name(gdk_keyval_to_lower(keyval));
    if (!name || !carom_document_press_key(router->document, name))
        return false;
    g_hash_table_insert(router->scene_keys, GUINT_TO_POINTER(keycode), g_strdup(name));
    return true;
}

static bool offer_to_tool(Router *router, guint keyval, GdkModifierType state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tool_keys) && !(state & GDK_CONTROL_MASK); i++)
        if (tool_keys[i].keyval == keyval)
            return carom_toolbox_key(carom_document_get_toolbox(router->document), tool_keys[i].key,
                                     modifiers_from_gdk(state));
    return false;
}

static bool is_arrow(guint keyval)
{
    return keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down;
}

static bool is_enter(guint keyval)
{
    return keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter;
}

/* An arrow that nothing wants is swallowed, or GTK would move the focus away with it. */
static bool offer_to_canvas(Router *router, guint keyval, GdkModifierType state)
{
    return carom_canvas_steer(router->canvas, keyval, state) || offer_to_tool(router, keyval, state) ||
           playback_key_pressed(router->document, keyval, state) || is_arrow(keyval);
}

/* The keys that a widget with the focus would never use, or that a user of the mouse does not aim at it. */
static bool passes_over_focus(const Router *router, guint keyval, GdkModifierType state)
{
    if (is_arrow(keyval))
        return state & GDK_ALT_MASK;
    return gdk_keyval_to_lower(keyval) == GDK_KEY_m || (keyval == GDK_KEY_space && !router->tabbing);
}

static bool takes_every_key(Router *router, GtkWidget *focus)
{
    return gtk_widget_get_native(focus) != GTK_NATIVE(router->window) || GTK_IS_TEXT(focus) ||
           GTK_IS_TEXT_VIEW(focus) || gtk_widget_has_css_class(focus, GRABS_KEYS_CLASS);
}

static gboolean on_key_pressed(GtkEventController *controller, guint keyval, guint keycode,
                               GdkModifierType state, Router *router)
{
    GtkWidget *focus = gtk_window_get_focus(router->window);
    if (keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab || keyval == GDK_KEY_F6)
        router->tabbing = true;
    if (is_enter(keyval))
        router->confirmed = focus;
    if (!gtk_widget_get_mapped(GTK_WIDGET(router->canvas)))
        return FALSE;
    if (keyval == GDK_KEY_F6) /* as a shortcut it would lose to GtkPaned's own */
        return gtk_widget_activate_action(GTK_WIDGET(router->window), "win.focus-side-panel", NULL);
    if (mask_of_key(keyval))
        carom_canvas_set_modifiers(router->canvas, state | mask_of_key(keyval));
    if (focus && takes_every_key(router, focus))
        return FALSE;

    if (g_hash_table_contains(router->scene_keys, GUINT_TO_POINTER(keycode)))
        return TRUE;
    guint latin = key_layout_latin_keyval(gtk_event_controller_get_current_event(controller));
    if (!is_command(state) && (offer_to_scene(router, keyval, keycode) ||
                               offer_to_scene(router, unshifted(controller, keycode), keycode) ||
                               offer_to_scene(router, latin, keycode)))
        return TRUE;

    bool for_canvas =
        !focus || focus == GTK_WIDGET(router->canvas) || passes_over_focus(router, latin, state);
    return for_canvas && offer_to_canvas(router, latin, state);
}

/* Someone who clicked into a field and confirmed it expects Space to play next, not to be typed. */
static void leave_confirmed_field(Router *router)
{
    GtkWidget *focus = gtk_window_get_focus(router->window);
    if (!router->tabbing && GTK_IS_TEXT(focus) &&
        gtk_widget_get_native(focus) == GTK_NATIVE(router->window) && focus == router->confirmed &&
        !gtk_widget_has_css_class(gtk_widget_get_parent(focus), "error"))
        gtk_widget_grab_focus(GTK_WIDGET(router->canvas));
}

static void on_key_released(GtkEventController *controller, guint keyval, guint keycode,
                            GdkModifierType state, Router *router)
{
    if (mask_of_key(keyval))
        carom_canvas_set_modifiers(router->canvas, state & ~mask_of_key(keyval));
    if (is_enter(keyval))
        leave_confirmed_field(router);

    const char *name = g_hash_table_lookup(router->scene_keys, GUINT_TO_POINTER(keycode));
    if (name) {
        carom_document_release_key(router->document, name);
        g_hash_table_remove(router->scene_keys, GUINT_TO_POINTER(keycode));
    } else {
        guint latin = key_layout_latin_keyval(gtk_event_controller_get_current_event(controller));
        playback_key_released(router->document, latin, state);
    }
}

/* The releases will go to another window. */
static void on_active_changed(Router *router)
{
    if (gtk_window_is_active(router->window))
        return;
    g_hash_table_remove_all(router->scene_keys);
    carom_document_release_keys(router->document);
    playback_keys_cancel(router->document);
}

static gboolean on_event(GtkEventController *controller, GdkEvent *event, Router *router)
{
    if (gdk_event_get_event_type(event) == GDK_BUTTON_PRESS)
        router->tabbing = false;
    return FALSE;
}

static void router_free(Router *router)
{
    g_object_unref(router->document);
    g_hash_table_unref(router->scene_keys);
    g_free(router);
}

void key_routing_attach(GtkWindow *window, CaromCanvas *canvas, CaromDocument *document)
{
    Router *router = g_new(Router, 1);
    *router =
        (Router){window, canvas, g_object_ref(document), g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_object_set_data_full(G_OBJECT(window), "key-router", router, (GDestroyNotify)router_free);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_active_changed), router);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_limit(keys, GTK_LIMIT_NONE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), router);
    g_signal_connect(keys, "key-released", G_CALLBACK(on_key_released), router);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);

    GtkEventController *buttons = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(buttons, GTK_PHASE_CAPTURE);
    g_signal_connect(buttons, "event", G_CALLBACK(on_event), router);
    gtk_widget_add_controller(GTK_WIDGET(window), buttons);
}

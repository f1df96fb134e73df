/* Keeps the object list's model in step with the scene, telling the view of the smallest change. */
#include "app/panels/object-model.h"
#include "app/panels/panel.h"

struct _CaromObjectModel {
    GObject parent;
    CaromDocument *document;
    unsigned classes;
    GPtrArray *objects;
};

static const char *id_at(const GPtrArray *objects, unsigned position)
{
    return ((const Object *)objects->pdata[position])->id;
}

static GType get_item_type(GListModel *model)
{
    return GTK_TYPE_STRING_OBJECT;
}

static unsigned get_n_items(GListModel *model)
{
    return CAROM_OBJECT_MODEL(model)->objects->len;
}

static gpointer get_item(GListModel *model, unsigned position)
{
    const GPtrArray *objects = CAROM_OBJECT_MODEL(model)->objects;
    return position < objects->len ? gtk_string_object_new(id_at(objects, position)) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, unsigned position)
{
    CaromObjectModel *self = CAROM_OBJECT_MODEL(model);
    return position < self->objects->len &&
           carom_document_is_selected(self->document, id_at(self->objects, position));
}

/* A mask of every row replaces the selection; any other leaves the rest of it, listed or not, alone. */
static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    CaromObjectModel *self = CAROM_OBJECT_MODEL(model);
    g_autoptr(GHashTable) masked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    if (gtk_bitset_get_size(mask) < self->objects->len) {
        for (unsigned i = 0; i < self->objects->len; i++) {
            if (gtk_bitset_contains(mask, i))
                g_hash_table_add(masked, (gpointer)id_at(self->objects, i));
        }
        for (const char *const *id = carom_document_get_selection(self->document); *id; id++) {
            if (!g_hash_table_contains(masked, *id))
                g_strv_builder_add(ids, *id);
        }
    }
    for (unsigned i = 0; i < self->objects->len; i++) {
        if (gtk_bitset_contains(selected, i) && gtk_bitset_contains(mask, i))
            g_strv_builder_add(ids, id_at(self->objects, i));
    }
    g_auto(GStrv) selection = g_strv_builder_end(ids);
    carom_document_select(self->document, (const char *const *)selection);
    return TRUE;
}

static void selection_model_init(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(CaromObjectModel, carom_object_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))

static GPtrArray *list_matches(CaromObjectModel *self, const char *search)
{
    const Scene *scene = carom_document_get_scene(self->document);
    GPtrArray *objects = g_ptr_array_new_with_free_func((GDestroyNotify)object_unref);
    const char *type = NULL;
    bool type_matches = false;
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (!(self->classes & 1U << object->class))
            continue;
        if (type != object_type(object)) {
            type = object_type(object);
            type_matches = panel_text_matches(object_type_label(object), search);
        }
        if (type_matches || panel_text_matches(object->id, search))
            g_ptr_array_add(objects, (gpointer)object_ref(object));
    }
    return objects;
}

void carom_object_model_update(CaromObjectModel *self, const char *search)
{
    g_autoptr(GPtrArray) old = self->objects;
    GPtrArray *new = self->objects = list_matches(self, search);
    unsigned shorter = MIN(old->len, new->len), head = 0, tail = 0;
    while (head < shorter && g_str_equal(id_at(old, head), id_at(new, head)))
        head++;
    while (head + tail < shorter &&
           g_str_equal(id_at(old, old->len - 1 - tail), id_at(new, new->len - 1 - tail)))
        tail++;
    if (head + tail < MAX(old->len, new->len))
        g_list_model_items_changed(G_LIST_MODEL(self), head, old->len - head - tail, new->len - head - tail);
}

int carom_object_model_find(CaromObjectModel *self, const char *id)
{
    for (unsigned i = 0; i < self->objects->len; i++) {
        if (g_str_equal(id_at(self->objects, i), id))
            return i;
    }
    return -1;
}

static void on_selection_changed(CaromObjectModel *self)
{
    if (self->objects->len)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->objects->len);
}

static void carom_object_model_finalize(GObject *object)
{
    CaromObjectModel *self = CAROM_OBJECT_MODEL(object);
    g_object_unref(self->document);
    g_ptr_array_unref(self->objects);
    G_OBJECT_CLASS(carom_object_model_parent_class)->finalize(object);
}

static void carom_object_model_class_init(CaromObjectModelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_object_model_finalize;
}

static void carom_object_model_init(CaromObjectModel *self)
{
    self->objects = g_ptr_array_new();
}

CaromObjectModel *carom_object_model_new(CaromDocument *document, unsigned classes)
{
    CaromObjectModel *self = g_object_new(CAROM_TYPE_OBJECT_MODEL, NULL);
    self->document = g_object_ref(document);
    self->classes = classes;
    g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    return self;
}

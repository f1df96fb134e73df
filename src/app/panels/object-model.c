/* Keeps the object list's model in step with the scene, telling the view of the smallest change. */
#include "app/panels/object-model.h"
#include "app/panels/panel.h"
#include "scene/nesting.h"

struct _CaromObjectModel {
    GObject parent;
    CaromDocument *document;
    unsigned classes;
    GPtrArray *items; /* of GtkStringObject */
    bool is_tree;
    GHashTable *unfolded; /* the slots of groups, which outlast a new name */
};

static const char *id_at(const GPtrArray *items, unsigned position)
{
    return gtk_string_object_get_string(items->pdata[position]);
}

static GType get_item_type(GListModel *model)
{
    return GTK_TYPE_STRING_OBJECT;
}

static unsigned get_n_items(GListModel *model)
{
    return CAROM_OBJECT_MODEL(model)->items->len;
}

static gpointer get_item(GListModel *model, unsigned position)
{
    const GPtrArray *items = CAROM_OBJECT_MODEL(model)->items;
    return position < items->len ? g_object_ref(items->pdata[position]) : NULL;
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
    return position < self->items->len &&
           carom_document_is_selected(self->document, id_at(self->items, position));
}

/* A mask of every row replaces the selection; any other leaves the rest of it, listed or not, alone. */
static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    CaromObjectModel *self = CAROM_OBJECT_MODEL(model);
    g_autoptr(GHashTable) masked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    if (gtk_bitset_get_size(mask) < self->items->len) {
        for (unsigned i = 0; i < self->items->len; i++) {
            if (gtk_bitset_contains(mask, i))
                g_hash_table_add(masked, (gpointer)id_at(self->items, i));
        }
        for (const char *const *id = carom_document_get_selection(self->document); *id; id++) {
            if (!g_hash_table_contains(masked, *id))
                g_strv_builder_add(ids, *id);
        }
    }
    for (unsigned i = 0; i < self->items->len; i++) {
        if (gtk_bitset_contains(selected, i) && gtk_bitset_contains(mask, i))
            g_strv_builder_add(ids, id_at(self->items, i));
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
    GPtrArray *ids = g_ptr_array_new();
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
            g_ptr_array_add(ids, (gpointer)object->id);
    }
    return ids;
}

/* Each object is chained to its next sibling, and each group to its first child. Indices are one too high,
 * so that 0 stands for the top and for none. */
static GPtrArray *list_tree(CaromObjectModel *self)
{
    const Scene *scene = carom_document_get_scene(self->document);
    g_autofree int *first = g_new0(int, scene_count(scene) + 1), *next = g_new0(int, scene_count(scene) + 1);
    g_autofree int *parent = g_new0(int, scene_count(scene) + 1);
    for (int i = scene_count(scene); i > 0; i--) {
        const Object *folder = scene_folder_of(scene, scene_object(scene, i - 1)->id);
        if (folder && !carom_object_model_is_unfolded(self, folder->id))
            continue;
        parent[i] = folder ? scene_index_of(scene, folder->id) + 1 : 0;
        next[i] = first[parent[i]];
        first[parent[i]] = i;
    }
    GPtrArray *ids = g_ptr_array_new();
    for (int i = first[0]; i > 0;) {
        g_ptr_array_add(ids, scene_object(scene, i - 1)->id);
        if (first[i] > 0) {
            i = first[i];
            continue;
        }
        while (i > 0 && next[i] == 0)
            i = parent[i];
        i = next[i];
    }
    return ids;
}

bool carom_object_model_is_tree(CaromObjectModel *self)
{
    return self->is_tree;
}

static gpointer key_of(CaromObjectModel *self, const char *id)
{
    return GINT_TO_POINTER(scene_slot_of(carom_document_get_scene(self->document), id));
}

bool carom_object_model_is_unfolded(CaromObjectModel *self, const char *id)
{
    return g_hash_table_contains(self->unfolded, key_of(self, id));
}

bool carom_object_model_set_unfolded(CaromObjectModel *self, const char *id, bool unfolded)
{
    if (!self->is_tree || !object_as_group(scene_find(carom_document_get_scene(self->document), id)))
        return false;
    return unfolded ? g_hash_table_add(self->unfolded, key_of(self, id))
                    : g_hash_table_remove(self->unfolded, key_of(self, id));
}

bool carom_object_model_reveal(CaromObjectModel *self, const char *id)
{
    const Scene *scene = carom_document_get_scene(self->document);
    bool changed = false;
    for (const Object *folder = scene_folder_of(scene, id); folder;
         folder = scene_folder_of(scene, folder->id))
        changed |= carom_object_model_set_unfolded(self, folder->id, true);
    return changed;
}

static gboolean is_no_group(gpointer slot, gpointer unused, gpointer scene)
{
    return !object_as_group(scene_object_in(scene, GPOINTER_TO_INT(slot)));
}

/* GTK 4.8's list view drops the wrong rows when a removal starts among those that it has not made and goes on
 * past them. So a removal of several is told from the top; the view knows the items that stay, and keeps
 * their rows and its place. */
static void announce(CaromObjectModel *self, unsigned position, unsigned removed, unsigned added)
{
    unsigned above = removed > 1 ? position : 0;
    g_list_model_items_changed(G_LIST_MODEL(self), position - above, removed + above, added + above);
}

void carom_object_model_update(CaromObjectModel *self, const char *search)
{
    const Scene *scene = carom_document_get_scene(self->document);
    g_hash_table_foreach_remove(self->unfolded, is_no_group, (gpointer)scene);
    self->is_tree = self->classes == ALL_CLASSES && !*search && scene_has_groups(scene);
    g_autoptr(GPtrArray) ids = self->is_tree ? list_tree(self) : list_matches(self, search);
    unsigned count = self->items->len, shorter = MIN(count, ids->len), head = 0, tail = 0;
    while (head < shorter && g_str_equal(id_at(self->items, head), ids->pdata[head]))
        head++;
    while (head + tail < shorter &&
           g_str_equal(id_at(self->items, count - 1 - tail), ids->pdata[ids->len - 1 - tail]))
        tail++;
    if (head + tail == MAX(count, ids->len))
        return;

    g_autoptr(GPtrArray) old = self->items;
    self->items = g_ptr_array_new_full(ids->len, g_object_unref);
    for (unsigned i = 0; i < ids->len; i++) {
        bool stays = i < head || i >= ids->len - tail;
        g_ptr_array_add(self->items, stays ? g_object_ref(old->pdata[i < head ? i : i + count - ids->len])
                                           : gtk_string_object_new(ids->pdata[i]));
    }
    announce(self, head, count - head - tail, ids->len - head - tail);
}

int carom_object_model_find(CaromObjectModel *self, const char *id)
{
    for (unsigned i = 0; i < self->items->len; i++) {
        if (g_str_equal(id_at(self->items, i), id))
            return i;
    }
    return -1;
}

static void on_selection_changed(CaromObjectModel *self)
{
    if (self->items->len)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->items->len);
}

static void carom_object_model_finalize(GObject *object)
{
    CaromObjectModel *self = CAROM_OBJECT_MODEL(object);
    g_object_unref(self->document);
    g_ptr_array_unref(self->items);
    g_hash_table_unref(self->unfolded);
    G_OBJECT_CLASS(carom_object_model_parent_class)->finalize(object);
}

static void carom_object_model_class_init(CaromObjectModelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_object_model_finalize;
}

static void carom_object_model_init(CaromObjectModel *self)
{
    self->items = g_ptr_array_new();
    self->unfolded = g_hash_table_new(NULL, NULL);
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

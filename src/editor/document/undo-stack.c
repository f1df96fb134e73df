/* The undo and redo stacks, and the gesture that is still being added to. */
#include "editor/document/undo-stack.h"

struct UndoStack {
    GPtrArray *done, *undone;
    Change *open;
    char *gesture;
};

void change_free(Change *change)
{
    edit_unref(change->edit);
    edit_unref(change->motion);
    edit_unref(change->last_poses);
    g_clear_pointer(&change->future, future_free);
    g_free(change);
}

UndoStack *undo_stack_new(void)
{
    UndoStack *history = g_new0(UndoStack, 1);
    history->done = g_ptr_array_new_with_free_func((GDestroyNotify)change_free);
    history->undone = g_ptr_array_new_with_free_func((GDestroyNotify)change_free);
    return history;
}

void undo_stack_free(UndoStack *history)
{
    undo_stack_close_gesture(history);
    g_ptr_array_unref(history->done);
    g_ptr_array_unref(history->undone);
    g_free(history);
}

static void extend_edit(Edit **edit, const Edit *next)
{
    g_autoptr(Edit) first = *edit;
    *edit = edit_merge(first, next);
}

static void merge_change(Change *change, Change *next)
{
    extend_edit(&change->edit, next->edit);
    extend_edit(&change->motion, next->motion);
    extend_edit(&change->last_poses, next->last_poses);
    change->reach = MAX(change->reach, next->reach);
    change->version_after = next->version_after;
    change_free(next);
}

bool undo_stack_continues(const UndoStack *history, const char *gesture)
{
    return gesture && g_strcmp0(gesture, history->gesture) == 0;
}

void undo_stack_add(UndoStack *history, Change *change, const char *gesture)
{
    /* A run that is first replaced halfway through a gesture holds the first half, so it needs its own step.
     */
    if (undo_stack_continues(history, gesture) && (history->open->future || !change->future)) {
        merge_change(history->open, change);
        return;
    }
    undo_stack_close_gesture(history);
    history->open = change;
    history->gesture = g_strdup(gesture);
    if (!gesture)
        undo_stack_close_gesture(history);
}

Change *undo_stack_take_gesture(UndoStack *history)
{
    g_clear_pointer(&history->gesture, g_free);
    return g_steal_pointer(&history->open);
}

void undo_stack_close_gesture(UndoStack *history)
{
    Change *change = undo_stack_take_gesture(history);
    if (!change)
        return;
    g_ptr_array_set_size(history->undone, 0);
    g_ptr_array_add(history->done, change);
}

static Change *move_top(GPtrArray *from, GPtrArray *to)
{
    if (from->len == 0)
        return NULL;
    Change *change = g_ptr_array_steal_index(from, from->len - 1);
    g_ptr_array_add(to, change);
    return change;
}

Change *undo_stack_undo(UndoStack *history)
{
    undo_stack_close_gesture(history);
    return move_top(history->done, history->undone);
}

Change *undo_stack_redo(UndoStack *history)
{
    undo_stack_close_gesture(history);
    return move_top(history->undone, history->done);
}

static const char *top_name(const GPtrArray *stack)
{
    const Change *change = stack->len > 0 ? g_ptr_array_index(stack, stack->len - 1) : NULL;
    return change ? edit_name(change->edit) : NULL;
}

const char *undo_stack_undo_name(const UndoStack *history)
{
    return history->open ? edit_name(history->open->edit) : top_name(history->done);
}

const char *undo_stack_redo_name(const UndoStack *history)
{
    return history->open ? NULL : top_name(history->undone);
}

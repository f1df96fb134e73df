/* The document's fields, for the files that implement it and for autosave. */
#pragma once

#include "editor/document/document.h"
#include "editor/document/selection.h"
#include "editor/document/undo-stack.h"

/* Where a document's content came from. */
typedef struct {
    GFile *source;  /* NULL for a new scene */
    bool writable;  /* Save may write to `source` */
    char *etag;     /* of `source`, when it was last read or written */
    GFile *foreign; /* an import or a recording: never written over, even after Save As */
    char *title;    /* NULL without a source */
} Origin;

void origin_clear(Origin *origin);

struct _CaromDocument {
    GObject parent_instance;

    Scene *scene;
    Scene *shown; /* NULL, or the scene in the poses of the timeline's `shown_revision` */
    uint64_t shown_revision;
    CaromClock *clock;
    UndoStack *history;
    Selection *selection;

    uint64_t version, saved_version, latest_version;
    unsigned generation; /* rises when the content is replaced */
    Origin origin;
    GQueue saves; /* GTask: the first is under way, and the others wait their turn */

    Camera camera;
    Aabb region;   /* stays in view when that is resized… */
    Camera fitted; /* …for as long as the camera is still this one */
    Theme theme;
    Layers layers;
    Overlays overlays;
    char *followed;
    Vec2 followed_at;
};

/* Takes over the timeline and the origin. */
void document_replace(CaromDocument *self, const Scene *scene, Timeline *timeline, Origin origin);

/* Tells everyone, after the scene or the history has changed. */
void document_announce_edit(CaromDocument *self);
void document_announce_file(CaromDocument *self);

/* Moves the camera as far as the followed object has moved. */
void document_keep_following(CaromDocument *self);

/* For a scene that has just been opened. */
void document_choose_first_view(CaromDocument *self);

/* Edits as JSON, for recordings. */
#pragma once

#include "formats/json/json.h"
#include "scene/edit.h"

json_t *edit_to_json(const Edit *edit);

/* Checks the form alone: edit_apply() checks the rest. */
Edit *edit_from_json(const json_t *json, GError **error);

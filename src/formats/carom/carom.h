/* Carom's own scene format. Private to this folder. */
#pragma once

#include "formats/json/json-scan.h"
#include "formats/json/json.h"
#include "scene/scene.h"

#define CAROM_FORMAT "carom-scene"

/* For any JSON text, before it is parsed. */
bool carom_check_outlines(const Source *source, GError **error);

/* `root` is what `source` parsed to. Its objects are used up. */
Scene *carom_read(json_t *root, const Source *source, GStrvBuilder *warnings, GError **error);

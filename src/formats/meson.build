formats_dependencies = [scene_dep, jansson, gio, dependency('gdk-pixbuf-2.0')]

formats_library = static_library('formats',
  files(
    'carom/carom-outlines.c',
    'carom/carom-read.c',
    'carom/carom-write.c',
    'carom/edit-json.c',
    'carom/object-json.c',
    'carom/value-json.c',
    'carom/variant-json.c',
    'carom/version.c',
    'files/scene-file.c',
    'io/csv.c',
    'io/file.c',
    'io/import.c',
    'io/picture-file.c',
    'json/json-parse.c',
    'json/json-scan.c',
    'json/json-write.c',
    'rube/rube-mass.c',
    'rube/rube-node.c',
    'rube/rube-origins.c',
    'rube/rube-polygon.c',
    'rube/rube-read-joints.c',
    'rube/rube-read.c',
    'rube/rube-write-fixtures.c',
    'rube/rube-write-images.c',
    'rube/rube-write-joints.c',
    'rube/rube-write.c',
    'rube/rube-writer.c',
    'step/step-instruments.c',
    'step/step-read.c',
    'step/step-xml.c',
  ),
  dependencies: formats_dependencies,
  pic: true,
)

formats_dep = declare_dependency(link_with: formats_library, dependencies: formats_dependencies)

scene_schema = custom_target(
  output: 'carom-scene.schema.json',
  command: executable('print-schema', 'carom/schema.c', dependencies: formats_dep),
  capture: true,
  install: true,
  install_dir: pkgdatadir,
)

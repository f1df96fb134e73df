benchmark('files',
  executable('bench-files', 'bench-files.c', dependencies: formats_dep, build_by_default: false),
  timeout: 300,
)


cli_sources = files(
  'check.c',
  'convert.c',
  'diff.c',
  'events.c',
  'info.c',
  'input.c',
  'mistakes.c',
  'options.c',
  'output.c',
  'properties.c',
  'run.c',
  'runner.c',
  'set.c',
  'sweep.c',
  'variation.c',
  'watch.c',
)

carom_cli = executable('carom-cli', 'main.c',
  link_with: static_library('cli', cli_sources, dependencies: render_dep),
  dependencies: render_dep,
  build_by_default: false,
)

# The sanitizers miss GLib's leaks and let undefined behaviour pass without these.
test_variables = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LC_ALL': 'C.UTF-8',
}

subdir('geometry')
subdir('collision')
subdir('dynamics')
subdir('scene')
subdir('formats')
subdir('simulation')
subdir('render')
subdir('editor')
subdir('api')
subdir('cli')
subdir('app')
subdir('project')
subdir('bench')

foreach name : ['controller', 'library']
  tests += {f'api/@name@': {'dependencies': [api_dep, libm]}}
endforeach

# A sanitized library exports more, and loads only into programs that are sanitized too.
if get_option('b_sanitize') == 'none'
  test('symbols', find_program('check-symbols.sh'), args: [libcarom, carom_cli], suite: 'api')

  if introspection
    test('installed', find_program('check-installed.sh'),
      args: [find_program('meson').full_path(), meson.project_build_root(), prefix, get_option('libdir')],
      env: {'LC_ALL': 'C.UTF-8'},
      protocol: 'tap',
      suite: 'api',
      is_parallel: false, # installing builds whatever is not built yet
      timeout: 3 * test_timeout,
    )
  endif
endif

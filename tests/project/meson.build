tests += {'project/sources': {'dependencies': glib}}

test('potfiles', find_program('check-potfiles.sh'), workdir: meson.project_source_root(), suite: 'project')

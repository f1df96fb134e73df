app_resources = gnome.compile_resources('app-resources', 'carom.gresource.xml',
  c_name: 'app',
  extra_args: ['--manual-register'],
)

app_sources = files(
  'controls.c',
)

app_lib = static_library('app', app_sources, app_resources, dependencies: [editor_dep, gtk, adwaita])
app_dep = declare_dependency(link_with: app_lib, dependencies: [editor_dep, gtk, adwaita])

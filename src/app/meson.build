app_resources = gnome.compile_resources('app-resources', 'carom.gresource.xml',
  c_name: 'app',
  extra_args: ['--manual-register'],
)

app_sources = files(
  'application.c',
  'canvas-input.c',
  'canvas.c',
  'controls.c',
  'data-files.c',
  'dialogs.c',
  'example-list.c',
  'file-chooser.c',
  'help-window.c',
  'key-routing.c',
  'mallard.c',
  'preferences.c',
  'recent-files.c',
  'recovery-dialog.c',
  'repeat-dialog.c',
  'shortcuts.c',
  'side-panel.c',
  'status-bar.c',
  'tool-options.c',
  'tool-palette.c',
  'welcome-view.c',
  'widget-theme.c',
  'window-edit-actions.c',
  'window-layout.c',
  'window-open.c',
  'window-save.c',
  'window-view-actions.c',
  'window.c',
)

app_lib = static_library('app', app_sources, app_resources, dependencies: [editor_dep, gtk, adwaita])
app_dep = declare_dependency(link_with: app_lib, dependencies: [editor_dep, gtk, adwaita])

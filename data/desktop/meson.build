# What tells a desktop about Carom and its files.
po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_file = i18n.merge_file(
  input: application_id + '.mime.xml.in',
  output: application_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

configure_file(
  input: application_id + '.thumbnailer.in',
  output: application_id + '.thumbnailer',
  configuration: {'bindir': prefix / get_option('bindir')},
  install_dir: datadir / 'thumbnailers',
)

install_man('carom.1')

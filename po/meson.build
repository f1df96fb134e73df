catalogues = i18n.gettext('carom',
  preset: 'glib',
  args: ['--add-location=file', '--add-comments=Translators:', '--flag=usage_error:2:c-format'],
)

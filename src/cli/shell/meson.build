# The man page and the completion both take the commands and options from the program itself.
cli_manual = custom_target(
  input: 'carom-cli.1.in',
  output: 'carom-cli.1',
  command: [find_program('make-manual.sh'), '@INPUT@', carom_cli],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

install_data('carom-cli.bash', rename: 'carom-cli', install_dir: datadir / 'bash-completion' / 'completions')

install_man('carom.1', 'carom-cli.1')
install_data('carom-cli.bash', rename: 'carom-cli', install_dir: datadir / 'bash-completion' / 'completions')

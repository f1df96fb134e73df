api_sources = files(
  'error.c',
  'event.c',
  'handle.c',
  'queries.c',
  'scene.c',
  'simulation.c',
  'snapshot.c',
  'steering.c',
)
api_header = files('carom.h')
api_requires = [dependency('gobject-2.0'), cairo]

libcarom = shared_library('carom-1', api_sources,
  dependencies: [render_dep, api_requires],
  link_args: '-Wl,--gc-sections',
  version: '0.0.0',
  install: true,
)
api_dep = declare_dependency(link_with: libcarom, include_directories: '.', dependencies: api_requires)

install_headers(api_header, subdir: 'carom-1')

# Naming the library by its flags keeps what it links privately out of its users' requirements.
import('pkgconfig').generate(
  name: 'Carom',
  filebase: 'carom-1',
  description: 'Load, build and run 2D physics scenes',
  libraries: ['-L${libdir}', '-lcarom-1'],
  requires: ['gobject-2.0', 'cairo'],
  subdirs: 'carom-1',
)

introspection = find_program('g-ir-scanner', required: get_option('introspection')).found()
if introspection
  libcarom_gir = gnome.generate_gir(libcarom,
    sources: [api_header, api_sources],
    namespace: 'Carom',
    nsversion: '1.0',
    header: 'carom.h',
    includes: ['GObject-2.0', 'cairo-1.0'],
    export_packages: 'carom-1',
    include_directories: includes,
    fatal_warnings: get_option('werror'),
    extra_args: '--quiet',
    install: true,
  )
endif

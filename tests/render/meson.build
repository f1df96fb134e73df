tests += {'render/overlays': {'dependencies': render_dep}}
foreach name : ['drawing', 'plot']
  tests += {f'render/@name@': {'dependencies': render_dep, 'sources': files('fixtures.c')}}
endforeach
tests += {'render/pictures': {'dependencies': render_dep}}

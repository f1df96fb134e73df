foreach name : ['overlays/overlays', 'paint/pictures']
  tests += {f'render/@name@': {'dependencies': render_dep}}
endforeach
foreach name : ['charts/plot', 'frame/drawing', 'frame/overdraw', 'objects/cards']
  tests += {f'render/@name@': {'dependencies': render_dep, 'sources': files('fixtures.c')}}
endforeach

tests += {'render/overlays': {'dependencies': render_dep}}

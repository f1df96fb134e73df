tests += {'editor/field': {'dependencies': editor_dep}}

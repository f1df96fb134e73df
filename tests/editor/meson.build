tests += {'editor/field': {'dependencies': editor_dep}}
tests += {'editor/field-text': {'dependencies': editor_dep}}
tests += {'editor/subject': {'dependencies': editor_dep}}

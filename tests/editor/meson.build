tests += {'editor/clock': {'dependencies': [editor_dep, sample_dep]}}
tests += {'editor/field': {'dependencies': editor_dep}}
tests += {'editor/field-text': {'dependencies': editor_dep}}
tests += {'editor/subject': {'dependencies': editor_dep}}

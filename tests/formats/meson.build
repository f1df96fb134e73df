tests += {
  'formats/carom': scene_test,
  'formats/motion': scene_test + {'dependencies': simulation_dep},
  'formats/reference': scene_test + {'depends': scene_schema, 'env': {'SCENE_SCHEMA': scene_schema.full_path()}},
  'formats/rube': scene_test,
  'formats/rube-export': scene_test + {'dependencies': simulation_dep},
  # Only the slow unwinder sees far enough into GLib for tests/leaks.supp.
  'formats/saving': scene_test + {'env': {'ASAN_OPTIONS': 'fast_unwind_on_malloc=0'}},
  'formats/step': scene_test,
  'formats/versions': scene_test,
}

tests += {
  'formats/carom': scene_test,
  'formats/motion': scene_test + {'dependencies': simulation_dep},
  'formats/reference': scene_test + {'depends': scene_schema, 'env': {'SCENE_SCHEMA': scene_schema.full_path()}},
  'formats/rube': scene_test,
  'formats/saving': scene_test,
  'formats/step': scene_test,
}

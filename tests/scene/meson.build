scene_test = {'dependencies': formats_dep, 'sources': files('support.c')}

tests += {
  'scene/classes': scene_test,
  'scene/edit': scene_test,
  'scene/property': scene_test,
  'scene/references': scene_test,
  'scene/slots': scene_test,
}

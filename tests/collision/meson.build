tests += {'collision/separation': {'dependencies': [collision_dep, samples_dep]}}

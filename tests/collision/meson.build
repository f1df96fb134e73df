tests += {'collision/separation': {'dependencies': [collision_dep, samples_dep]}}
tests += {'collision/manifold': {'dependencies': collision_dep}}

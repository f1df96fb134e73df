tests += {'expression/expression': {'dependencies': expression_dep}}

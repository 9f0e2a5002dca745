"""ilinucb-plus: a nearest-neighbour learner, fed by the paper's two rewards, remarks and picks."""

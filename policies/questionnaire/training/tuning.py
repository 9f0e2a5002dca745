"""The learner's settings. One set serves every table; docs/figures/questionnaires.md ablates it."""

# Evidence
FOLDS = 5
ENOUGH_ROWS = 2_000
ENOUGH_CASES = 300
"""Folds are held out in turn until so many rows, and so many rare cases, have been scored."""
FOLD_EFFORT = 0.5
"""The effort on each fold, where there are several."""
UPSET = 1.0
"""The standard errors by which a rival must beat the plan, which the last fit makes better."""
QUESTION_COST = 0.02
"""With `stop`, what a question counts against a contender, as a share of the loss with none."""
CLEAR_GAIN = 0.005
"""The least share of the loss with no answers that is worth a longer or an adaptive form."""
SMALL_GAIN = 0.015
"""A gain that is shown to be below this share of that loss counts as none."""

# Latent classes
BINS = 6
MOST_STRATA = 24
ROWS_PER_STRATUM = 40
MOST_CLASSES = 8
ROWS_PER_CLASS = 25
RESTARTS = 4
EM_ROUNDS = 12
MOST_COUNTS = 400_000
"""A larger model gets fewer classes, so that a next question stays quick."""
PRIOR_COUNT = 1.0
IMPLIED_CHANCE = 1e-6
"""One answer implies another if the model gives their always agreeing less chance than this."""
DECIDING = 2

# Features
SEGMENTS = 6
LEAST_DETAILED = 0.05
"""A number of less weight than this is read as one straight ramp."""
MOST_STEPS = 5
LEAST_STEP_SHARE = 0.004
STEP_WINDOW = 0.03

# The teacher and its pool
TREES = 60
RIDGE_WEIGHT = 1.0
"""At 0 the teacher is the forest alone."""
WAVES = 128
WAVE_FREQUENCY = 0.7
SHARPEN = 1.2
"""The power to which blended probabilities are raised, since blending flattens them."""
IMPORTANCE_POWER = 0.75
MOST_TEACHER_ROWS = 30_000
POOL_ROWS = 24_000
REAL_SHARE = 0.4
LEAST_SWAP = 0.3
SKIPPING_ROWS = 0.1
SKIPPED_CELLS = 0.25

# The backward pass
PREDICTOR_WIDTH = 64
LEVEL_WIDTH = 48
GUIDES = ("base", "form", "tree")
"""The policies whose paths and favourite questions the first pass starts from."""
PASSES = (6_500, 6_500, 20_000)
"""The states in each backward pass. A fold leaves out the last."""
WIDE = 500
"""Beyond so many questions times the budget, the effort falls so that the time does not grow."""
HORIZON = 5
"""A rollout looks this many questions ahead, so that time grows with the budget, not its square."""
HASTE = 0.1
"""The weight of a question's immediate gain, which puts the most telling questions first."""
HASTE_WITH_STOP = 0.5
CANDIDATES = 8
"""The questions that are rolled out from each state."""
CANDIDATE_FOCUS = 1.5
STRAY_FOCUS = 1.0
EXPLORING = 0.5
VOLUNTEERING_ROWS = 0.15
VOLUNTEERED = 2
"""That share of the rows starts with about so many answers, as from an opening message."""
OFF_PATH = 0.2
"""The random states that a predictor is fitted to, for each state on a policy's paths."""
ANY_QUESTIONS = 0.25
"""The share of the random states that take no account of which questions matter."""
EPOCHS = 4
CAUTION = 2.5
DOUBT = 1.5
"""The standard errors that are taken off a question's worth, which keeps out untried ones."""
LEVEL_DECAY = 1.0

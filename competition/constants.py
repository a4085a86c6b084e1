"""What Kaggle has published about the competition."""

COMPETITION = "text-normalization-challenge-english-language"
PAGE = f"https://www.kaggle.com/competitions/{COMPETITION}"

TRAIN, TEST, SAMPLE = "en_train", "en_test_2", "en_sample_submission_2"
TEST_ROWS = 956_046

# Accuracy on the private leaderboard: the winner's, and the lowest that earned each medal.
WINNING_SCORE = 0.99822
MEDALS = {"gold": 0.99724, "silver": 0.99135, "bronze": 0.99038}

mode-hill = King of the hill
mode-hill-help = Stand on the hill alone to score
stat-points = Points
point-limit = Points to win
feed-captured = The hill is taken
feed-captured-icon = crown

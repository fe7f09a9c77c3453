INSERT INTO games (id, scope_id, disks, pegs, rules, mode, per_turn, turn_seconds, scramble, picture, fewest, moves,
  assisted, channel_id, revision, version, position, started_at, moved_at, people)
VALUES (101, 10, 3, 3, 'classic', 'turns', 1, 60, false, true, 7, 2, false, 20, 3, 2, 'CBA', 1000, 5000,
  '{"starter": 1, "turn": [[1, 2], 0], "shares": [[1, 1], [2, 1]], "hinted": [2]}');
INSERT INTO history (game_id, number, played)
VALUES (101, 1, '[[1, 0, 2], 1, [[1], 0]]'), (101, 2, '[[2, 0, 1], 2, [[1], 0]]');
INSERT INTO results (id, scope_id, disks, pegs, rules, mode, per_turn, turn_seconds, scramble, picture, fewest, moves,
  assisted, duration)
VALUES (100, 10, 2, 3, 'classic', 'open', 1, 60, false, true, 3, 3, false, 4500);
INSERT INTO shares (result_id, user_id, moves) VALUES (100, 1, 2), (100, NULL, 1);
INSERT INTO totals (user_id, scope_id, games, moves) VALUES (1, 10, 1, 2);

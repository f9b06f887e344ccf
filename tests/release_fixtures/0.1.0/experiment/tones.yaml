title: Tones
stimuli:
  - {name: low, recording: low.wav}
  - {name: high, recording: high.wav}
conditions: [{name: sound, present: audio}]
blocks:
  - {name: before, task: ax, repeats: 2, replays: 1, items: [[low, high]]}
  - {name: training, task: lesson, lesson: wang-pairs}
  - {name: after, task: abx, repeats: 2, keys: [a, b], items: [[low, high]]}
  - {name: naming, task: identify, repeats: 3, items: [[low, high]]}
  - {name: liking, task: rate, scale: [dull, fine, lovely], items: [low, high]}

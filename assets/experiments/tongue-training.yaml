# Does seeing the tongue improve production? The study that Engwall (2012) calls for, on English l and r.
# After the last participant: glasshead experiment listeners tongue-training
version: 1
title: Does seeing the tongue improve production?
seed: 2012
volume check: yes

instructions: |
  This session has a few questions, a short recording, a pronunciation lesson, and a second recording.

  Your voice is recorded. The recordings are stored under a code, and listeners will rate them.

exclude:
  incomplete lesson: yes

conditions:
  - {name: no feedback, present: audio, feedback: no}
  - {name: audio only, present: audio}
  - {name: face, view: front}
  - {name: tongue, view: cutaway}

blocks:
  - name: background
    task: questionnaire
    questions:
      - name: first language
        text: What is your first language?
        exclude if: English
      - name: years of English
        text: For how many years have you studied English?
        choices: under 2, 2 to 5, 6 to 10, over 10
      - name: impairment
        text: Do you have a hearing or speech impairment, or a sight problem that glasses do not correct?
        choices: no, yes
        exclude if: yes

  - name: practice
    task: record
    practice: yes
    instructions: A word will appear. Say it once, in your normal voice. The next word then comes by itself.
    fixation: 0.5
    items:
      - map
      - two

  # The first six pairs are in the lesson. The last four are not, and show whether learning generalizes.
  - name: pre-test
    task: record
    instructions: Now the first recording. There is no feedback.
    fixation: 0.5
    items:
      - light, right
      - lock, rock
      - lake, rake
      - glass, grass
      - play, pray
      - belly, berry
      - lane, rain
      - lip, rip
      - flame, frame
      - collect, correct

  - name: training
    task: lesson
    lesson: l-r
    conditions: no feedback, audio only, face, tongue
    attempts: 2
    instructions: Next is the lesson. Listen to each word and say it. Every word comes twice.

  - name: post-test
    task: record
    instructions: Now the second recording, with the same words as the first. There is no feedback.
    fixation: 0.5
    items:
      - light, right
      - lock, rock
      - lake, rake
      - glass, grass
      - play, pray
      - belly, berry
      - lane, rain
      - lip, rip
      - flame, frame
      - collect, correct

<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="fr">
  <context>
    <name>AccuracyChart</name>
    <message>
      <source>Right answers, day by day</source>
      <translation>Bonnes réponses, jour par jour</translation>
    </message>
    <message>
      <source>{skill}: {first}% right on the first day, {latest}% on the latest.</source>
      <translation>{skill} : {first} % de réussite le premier jour, {latest} % le dernier.</translation>
    </message>
    <message>
      <source>No answers to chart yet.</source>
      <translation>Pas encore de réponses à afficher.</translation>
    </message>
  </context>
  <context>
    <name>Activity</name>
    <message>
      <source>Listening review</source>
      <translation>Révision d’écoute</translation>
    </message>
    <message>
      <source>Speaking review</source>
      <translation>Révision orale</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>Nouvelle leçon</translation>
    </message>
  </context>
  <context>
    <name>Date</name>
    <message>
      <source>d MMM</source>
      <comment>A QDate format: day and month</comment>
      <translation>d MMM</translation>
    </message>
  </context>
  <context>
    <name>DeviceDialog</name>
    <message>
      <source>Microphone and speaker</source>
      <translation>Micro et haut-parleur</translation>
    </message>
    <message>
      <source>Microphone</source>
      <translation>Micro</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>Haut-parleur</translation>
    </message>
    <message>
      <source>Teacher’s headphones</source>
      <translation>Casque de l’enseignant</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>Tester</translation>
    </message>
    <message>
      <source>Test: {device}</source>
      <translation>Tester : {device}</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>Niveau du micro</translation>
    </message>
    <message>
      <source>Speaker delay</source>
      <translation>Retard du son</translation>
    </message>
    <message>
      <source>Raise it if the lips move before you hear them; Bluetooth needs about 200.</source>
      <translation>Augmentez-le si les lèvres devancent le son ; environ 200 en Bluetooth.</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>Actualiser</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Annuler</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>Enregistrer</translation>
    </message>
    <message>
      <source>Looking for sound devices…</source>
      <translation>Recherche des périphériques audio…</translation>
    </message>
    <message>
      <source>Say a word. You will hear it back.</source>
      <translation>Dites un mot. Vous l’entendrez ensuite.</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. Plug one in, then choose Look again.</source>
      <translation>Ni micro ni haut-parleur. Branchez-en un, puis choisissez Actualiser.</translation>
    </message>
    <message>
      <source>No microphone was found. Plug one in, then choose Look again.</source>
      <translation>Aucun micro trouvé. Branchez-en un, puis choisissez Actualiser.</translation>
    </message>
    <message>
      <source>No speaker was found. Plug one in, then choose Look again.</source>
      <translation>Aucun haut-parleur trouvé. Branchez-en un, puis choisissez Actualiser.</translation>
    </message>
    <message>
      <source>Test each device before a lesson.</source>
      <translation>Testez chaque appareil avant une leçon.</translation>
    </message>
    <message>
      <source>Same as the speaker</source>
      <translation>Comme le haut-parleur</translation>
    </message>
    <message>
      <source>System default</source>
      <translation>Choix du système</translation>
    </message>
    <message>
      <source>{device} (not connected)</source>
      <translation>{device} (non connecté)</translation>
    </message>
    <message>
      <source>The microphone works. This is what it heard.</source>
      <translation>Le micro fonctionne. Voici ce qu’il a capté.</translation>
    </message>
  </context>
  <context>
    <name>Devices</name>
    <message>
      <source>No microphone was found.</source>
      <translation>Aucun micro n’a été trouvé.</translation>
    </message>
    <message>
      <source>No speaker was found.</source>
      <translation>Aucun haut-parleur n’a été trouvé.</translation>
    </message>
    <message>
      <source>The microphone gives only silence. Check that it is unmuted and that Glasshead may use it.</source>
      <translation>Le micro ne donne que du silence. Vérifiez qu’il n’est pas coupé et que Glasshead peut l’utiliser.</translation>
    </message>
    <message>
      <source>No speech was heard. Move closer, or choose another microphone.</source>
      <translation>Aucune parole entendue. Rapprochez-vous, ou choisissez un autre micro.</translation>
    </message>
  </context>
  <context>
    <name>DrillPage</name>
    <message>
      <source>Pairs that you mixed up</source>
      <translation>Paires confondues</translation>
    </message>
    <message>
      <source>Listen again</source>
      <translation>Recommencer</translation>
    </message>
    <message>
      <source>A listening drill needs pairs of words, and this lesson has none.</source>
      <translation>Un exercice d’écoute demande des paires de mots ; cette leçon n’en a pas.</translation>
    </message>
    <message>
      <source>{correct} of {total} right</source>
      <translation>{correct} sur {total}</translation>
    </message>
    <message>
      <source>You hear the difference well.</source>
      <translation>Vous entendez bien la différence.</translation>
    </message>
    <message>
      <source>These sounds take time. They will come back tomorrow.</source>
      <translation>Ces sons demandent du temps. Ils reviendront demain.</translation>
    </message>
    <message>
      <source>No words were heard.</source>
      <translation>Aucun mot n’a été entendu.</translation>
    </message>
  </context>
  <context>
    <name>ExplorePage</name>
    <message>
      <source>Word or sentence</source>
      <translation>Mot ou phrase</translation>
    </message>
    <message>
      <source>Compare with</source>
      <translation>Comparer avec</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>Anglais américain</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>Anglais britannique</translation>
    </message>
    <message>
      <source>French</source>
      <translation>Français</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>Suédois</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>Langue</translation>
    </message>
    <message>
      <source>View</source>
      <translation>Vue</translation>
    </message>
    <message>
      <source>Normal speed</source>
      <translation>Vitesse normale</translation>
    </message>
    <message>
      <source>Half speed</source>
      <translation>Demi-vitesse</translation>
    </message>
    <message>
      <source>Quarter speed</source>
      <translation>Quart de vitesse</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>Vitesse</translation>
    </message>
    <message>
      <source>Loop</source>
      <translation>En boucle</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>Afficher</translation>
    </message>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{phone} comme dans {word}</translation>
    </message>
    <message>
      <source>The voice could not be downloaded, so the head only mouths the words.</source>
      <translation>La voix n’a pas pu être téléchargée : la tête articule sans son.</translation>
    </message>
    <message>
      <source>Click a sound to hear it alone and in its word. Drag a waveform to move through it.</source>
      <translation>Cliquez sur un son pour l’entendre seul puis dans son mot. Faites glisser l’onde pour la parcourir.</translation>
    </message>
  </context>
  <context>
    <name>FirstStartPage</name>
    <message>
      <source>Continue</source>
      <translation>Continuer</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Annuler</translation>
    </message>
    <message>
      <source>Your recordings stay on this computer. The translations are model-written, and may have mistakes.</source>
      <translation>Vos enregistrements restent sur cet ordinateur. Les traductions sont écrites par un modèle d’IA et peuvent contenir des erreurs.</translation>
    </message>
    <message>
      <source>Your first language</source>
      <translation>Votre langue maternelle</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>Votre nom</translation>
    </message>
    <message>
      <source>Your goal</source>
      <translation>Votre objectif</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>Micro et haut-parleur…</translation>
    </message>
    <message>
      <source>Test your microphone</source>
      <translation>Testez votre micro</translation>
    </message>
    <message>
      <source>Put on a headset if you have one. Press Record, and say this word.</source>
      <translation>Mettez un casque si vous en avez un. Appuyez sur Enregistrer et dites ce mot.</translation>
    </message>
    <message>
      <source>Welcome to Glasshead</source>
      <translation>Bienvenue dans Glasshead</translation>
    </message>
    <message>
      <source>About you</source>
      <translation>À propos de vous</translation>
    </message>
    <message>
      <source>Be understood in English</source>
      <translation>Me faire comprendre en anglais</translation>
    </message>
    <message>
      <source>Type your name, or a nickname.</source>
      <translation>Saisissez votre nom ou un surnom.</translation>
    </message>
    <message>
      <source>Skip the test</source>
      <translation>Passer le test</translation>
    </message>
  </context>
  <context>
    <name>Gauge</name>
    <message>
      <source>Between the two sounds</source>
      <translation>Entre les deux sons</translation>
    </message>
  </context>
  <context>
    <name>HeadPanel</name>
    <message>
      <source>The talking head</source>
      <translation>La tête parlante</translation>
    </message>
    <message>
      <source>View and cues</source>
      <translation>Vue et repères</translation>
    </message>
    <message>
      <source>Voicing</source>
      <translation>Voisement</translation>
    </message>
    <message>
      <source>Air</source>
      <translation>Air</translation>
    </message>
    <message>
      <source>Place of the sound</source>
      <translation>Lieu du son</translation>
    </message>
    <message>
      <source>Names of the parts</source>
      <translation>Noms des organes</translation>
    </message>
    <message>
      <source>Lips</source>
      <translation>Lèvres</translation>
    </message>
    <message>
      <source>Palate contact</source>
      <translation>Contact au palais</translation>
    </message>
    <message>
      <source>Cross-section</source>
      <translation>Coupe transversale</translation>
    </message>
    <message>
      <source>Vocal folds</source>
      <translation>Cordes vocales</translation>
    </message>
    <message>
      <source>Automatic view</source>
      <translation>Vue automatique</translation>
    </message>
    <message>
      <source>Straighten the head</source>
      <translation>Redresser la tête</translation>
    </message>
  </context>
  <context>
    <name>IdentificationPanel</name>
    <message>
      <source>Listening drill</source>
      <translation>Exercice d’écoute</translation>
    </message>
    <message>
      <source>Words heard</source>
      <translation>Mots entendus</translation>
    </message>
    <message>
      <source>Hear it again  (R)</source>
      <translation>Réécouter  (R)</translation>
    </message>
    <message>
      <source>Next  (Enter)</source>
      <translation>Suivant  (Entrée)</translation>
    </message>
    <message>
      <source>One moment…</source>
      <translation>Un instant…</translation>
    </message>
    <message>
      <source>Downloading the voice, once only: {percent}%</source>
      <translation>Téléchargement de la voix, une seule fois : {percent} %</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>Mot {number} sur {total}</translation>
    </message>
    <message>
      <source>Which one did you hear? Press 1 or 2.</source>
      <translation>Lequel avez-vous entendu ? Appuyez sur 1 ou 2.</translation>
    </message>
    <message>
      <source>The head shows the word once you have picked.</source>
      <translation>La tête montrera le mot après votre choix.</translation>
    </message>
    <message>
      <source>Right: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>Oui, c’était « {word} ». Appuyez sur 1 ou 2 pour comparer.</translation>
    </message>
    <message>
      <source>Not this time: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>Non, c’était « {word} ». Appuyez sur 1 ou 2 pour comparer.</translation>
    </message>
    <message>
      <source>From “{other}”, dashed, to “{word}”.</source>
      <translation>De « {other} », en pointillé, à « {word} ».</translation>
    </message>
  </context>
  <context>
    <name>LessonController</name>
    <message>
      <source>{error} You can still practise.</source>
      <translation>{error} Vous pouvez quand même vous exercer.</translation>
    </message>
    <message>
      <source>That is too long to say at once; the limit is {limit} characters.</source>
      <translation>C’est trop long à dire d’un coup ; la limite est de {limit} caractères.</translation>
    </message>
  </context>
  <context>
    <name>LessonPage</name>
    <message>
      <source>Sound files</source>
      <translation>Fichiers audio</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>Tous les fichiers</translation>
    </message>
    <message>
      <source>Judge a recording of this word</source>
      <translation>Évaluer un enregistrement de ce mot</translation>
    </message>
  </context>
  <context>
    <name>LessonsPage</name>
    <message>
      <source>Search</source>
      <translation>Rechercher</translation>
    </message>
    <message>
      <source>Find a word, a sound or a title</source>
      <translation>Chercher un mot, un son ou un titre</translation>
    </message>
    <message>
      <source>Courses</source>
      <translation>Cours</translation>
    </message>
    <message>
      <source>My lessons</source>
      <translation>Mes leçons</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>Nouvelle leçon</translation>
    </message>
    <message>
      <source>Add a file…</source>
      <translation>Ajouter un fichier…</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>Leçons</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>Leçon</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>Mots</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>Modifier</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>Supprimer…</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>Exercice d’écoute</translation>
    </message>
    <message>
      <source>Share…</source>
      <translation>Partager…</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>Commencer</translation>
    </message>
    <message>
      <source>Found in all courses.</source>
      <translation>Résultats dans tous les cours.</translation>
    </message>
    <message>
      <source>No lesson has that word, sound or title.</source>
      <translation>Aucune leçon n’a ce mot, ce son ou ce titre.</translation>
    </message>
    <message>
      <source>Lessons that you have made, or been sent and added.</source>
      <translation>Les leçons que vous avez créées, ou reçues et ajoutées.</translation>
    </message>
    <message>
      <source>Edit a copy</source>
      <translation>Modifier une copie</translation>
    </message>
    <message>
      <source>Add a lesson</source>
      <translation>Ajouter une leçon</translation>
    </message>
    <message>
      <source>Replace your “{title}” with this version?</source>
      <translation>Remplacer votre « {title} » par cette version ?</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>Remplacer</translation>
    </message>
    <message>
      <source>Share the lesson</source>
      <translation>Partager la leçon</translation>
    </message>
    <message>
      <source>Saved as {path}.</source>
      <translation>Enregistré sous {path}.</translation>
    </message>
    <message>
      <source>Delete “{title}”, with its recordings? This cannot be undone.</source>
      <translation>Supprimer « {title} » et ses enregistrements ? C’est irréversible.</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Supprimer</translation>
    </message>
  </context>
  <context>
    <name>LevelMeter</name>
    <message>
      <source>Microphone level</source>
      <translation>Niveau du micro</translation>
    </message>
  </context>
  <context>
    <name>MainWindow</name>
    <message>
      <source>Today</source>
      <translation>Aujourd’hui</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>Leçons</translation>
    </message>
    <message>
      <source>Speaking</source>
      <translation>Parler</translation>
    </message>
    <message>
      <source>Listening</source>
      <translation>Écouter</translation>
    </message>
    <message>
      <source>Scripts</source>
      <translation>Textes</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>Miroir</translation>
    </message>
    <message>
      <source>Explore</source>
      <translation>Explorer</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>Progrès</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>Langue</translation>
    </message>
    <message>
      <source>Wizard panel</source>
      <translation>Panneau de l’enseignant</translation>
    </message>
    <message>
      <source>Class…</source>
      <translation>Classe…</translation>
    </message>
    <message>
      <source>Write a lesson…</source>
      <translation>Créer une leçon…</translation>
    </message>
    <message>
      <source>Edit this lesson…</source>
      <translation>Modifier cette leçon…</translation>
    </message>
    <message>
      <source>Experiments…</source>
      <translation>Expériences…</translation>
    </message>
    <message>
      <source>Learner study…</source>
      <translation>Étude d’apprenants…</translation>
    </message>
    <message>
      <source>Export stimuli…</source>
      <translation>Exporter des stimuli…</translation>
    </message>
    <message>
      <source>Articulography lab…</source>
      <translation>Laboratoire d’articulographie…</translation>
    </message>
    <message>
      <source>Move as a trained speaker…</source>
      <translation>Utiliser un locuteur entraîné…</translation>
    </message>
    <message>
      <source>Explain the controls</source>
      <translation>Expliquer les commandes</translation>
    </message>
    <message>
      <source>Judge a sound file…</source>
      <translation>Évaluer un fichier audio…</translation>
    </message>
    <message>
      <source>Placement check</source>
      <translation>Test de positionnement</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>Micro et haut-parleur…</translation>
    </message>
    <message>
      <source>For teachers</source>
      <translation>Pour les enseignants</translation>
    </message>
    <message>
      <source>For researchers</source>
      <translation>Pour les chercheurs</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>Quitter</translation>
    </message>
    <message>
      <source>My name, language and goal…</source>
      <translation>Mon nom, ma langue et mon objectif…</translation>
    </message>
    <message>
      <source>New learner…</source>
      <translation>Nouvel apprenant…</translation>
    </message>
  </context>
  <context>
    <name>MasteryCard</name>
    <message>
      <source>A sound is mastered when you say it well on different days.</source>
      <translation>Un son est maîtrisé quand vous le dites bien plusieurs jours.</translation>
    </message>
    <message>
      <source>Lessons done</source>
      <translation>Leçons terminées</translation>
    </message>
    <message>
      <source>Sounds mastered</source>
      <translation>Sons maîtrisés</translation>
    </message>
    <message>
      <source>{count} of {total}</source>
      <translation>{count} sur {total}</translation>
    </message>
    <message>
      <source>Not started</source>
      <translation>Pas commencé</translation>
    </message>
    <message>
      <source>In practice</source>
      <translation>En cours</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>Terminé</translation>
    </message>
    <message>
      <source>Mastered</source>
      <translation>Maîtrisé</translation>
    </message>
  </context>
  <context>
    <name>MicrophoneTest</name>
    <message>
      <source>Record</source>
      <translation>Enregistrer</translation>
    </message>
    <message>
      <source>The microphone works. If you heard yourself, so does the sound.</source>
      <translation>Le micro fonctionne. Si vous vous êtes entendu, le son aussi.</translation>
    </message>
  </context>
  <context>
    <name>MirrorPage</name>
    <message>
      <source>The solid tongue is an estimate from your voice, not a measurement. The dashed line is the target.</source>
      <translation>La langue pleine est estimée d’après votre voix, non mesurée. Le pointillé est la cible.</translation>
    </message>
    <message>
      <source>Start  (Space)</source>
      <translation>Commencer  (Espace)</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>Niveau du micro</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>Miroir</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>Sons</translation>
    </message>
    <message>
      <source>Your target</source>
      <translation>Votre cible</translation>
    </message>
    <message>
      <source>Stop  (Space)</source>
      <translation>Arrêter  (Espace)</translation>
    </message>
    <message>
      <source>Press Start, then hold the sound /{phone}/ of “{word}”.</source>
      <translation>Appuyez sur Commencer, puis tenez le son /{phone}/ de « {word} ».</translation>
    </message>
    <message>
      <source>Hold the sound /{phone}/ of “{word}”.</source>
      <translation>Tenez le son /{phone}/ de « {word} ».</translation>
    </message>
    <message>
      <source>That sounds like neither. Try /{phone}/ as in “{word}”.</source>
      <translation>Ce n’est ni l’un ni l’autre. Essayez /{phone}/ comme dans « {word} ».</translation>
    </message>
    <message>
      <source>That sounds like “{word}”. Hold it!</source>
      <translation>On entend « {word} ». Tenez-le !</translation>
    </message>
    <message>
      <source>Add your voice, so that your throat buzzes.</source>
      <translation>Ajoutez la voix, pour que votre gorge vibre.</translation>
    </message>
    <message>
      <source>Switch your voice off, and only hiss.</source>
      <translation>Coupez la voix, et sifflez seulement.</translation>
    </message>
    <message>
      <source>That is between the two. Move towards the dashed line.</source>
      <translation>C’est entre les deux. Allez vers le pointillé.</translation>
    </message>
    <message>
      <source>That sounds like “{other}”. Move towards the dashed line.</source>
      <translation>On entend « {other} ». Allez vers le pointillé.</translation>
    </message>
  </context>
  <context>
    <name>NavigationBar</name>
    <message>
      <source>Learner</source>
      <translation>Apprenant</translation>
    </message>
    <message>
      <source>More</source>
      <translation>Plus</translation>
    </message>
    <message>
      <source>Learner: {name}</source>
      <translation>Apprenant : {name}</translation>
    </message>
  </context>
  <context>
    <name>NotificationController</name>
    <message>
      <source>Sound devices…</source>
      <translation>Périphériques audio…</translation>
    </message>
    <message>
      <source>No microphone was found. You can still watch, and have a sound file judged.</source>
      <translation>Aucun micro trouvé. Vous pouvez regarder, et faire évaluer un fichier audio.</translation>
    </message>
    <message>
      <source>No speaker was found, so the head speaks in subtitles only.</source>
      <translation>Aucun haut-parleur trouvé : la tête ne parle qu’en sous-titres.</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. You can still watch, and have a sound file judged.</source>
      <translation>Ni micro ni haut-parleur. Vous pouvez regarder, et faire évaluer un fichier audio.</translation>
    </message>
    <message>
      <source>Judge a file…</source>
      <translation>Évaluer un fichier…</translation>
    </message>
    <message>
      <source>Downloading the tutor's voice and hearing. This happens once; you can start meanwhile.</source>
      <translation>Téléchargement de la voix et de l’écoute du tuteur, une seule fois. Vous pouvez commencer.</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>Réessayer</translation>
    </message>
  </context>
  <context>
    <name>OptionsBar</name>
    <message>
      <source>Bunched r (tongue tip down)</source>
      <translation>R groupé (pointe de la langue en bas)</translation>
    </message>
  </context>
  <context>
    <name>PageRouter</name>
    <message>
      <source>Now say them</source>
      <translation>À vous de les dire</translation>
    </message>
    <message>
      <source>Next: {activity}</source>
      <translation>Suite : {activity}</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>Aller à Aujourd’hui</translation>
    </message>
    <message>
      <source>The head moves as the speaker in “{name}”.</source>
      <translation>La tête bouge comme le locuteur de « {name} ».</translation>
    </message>
    <message>
      <source>Use the built-in speaker</source>
      <translation>Utiliser le locuteur intégré</translation>
    </message>
  </context>
  <context>
    <name>Pane</name>
    <message>
      <source>Play or pause (Space)</source>
      <translation>Lecture ou pause (Espace)</translation>
    </message>
    <message>
      <source>Previous sound (←)</source>
      <translation>Son précédent (←)</translation>
    </message>
    <message>
      <source>Back a little (Shift+←)</source>
      <translation>Un peu en arrière (Maj+←)</translation>
    </message>
    <message>
      <source>Forward a little (Shift+→)</source>
      <translation>Un peu en avant (Maj+→)</translation>
    </message>
    <message>
      <source>Next sound (→)</source>
      <translation>Son suivant (→)</translation>
    </message>
  </context>
  <context>
    <name>PhoneChart</name>
    <message>
      <source>Vowels</source>
      <translation>Voyelles</translation>
    </message>
    <message>
      <source>Consonants</source>
      <translation>Consonnes</translation>
    </message>
  </context>
  <context>
    <name>PitchPlot</name>
    <message>
      <source>Melody: your pitch and the tutor's</source>
      <translation>Mélodie : votre voix et celle du tuteur</translation>
    </message>
    <message>
      <source>Tutor</source>
      <translation>Tuteur</translation>
    </message>
    <message>
      <source>You</source>
      <translation>Vous</translation>
    </message>
  </context>
  <context>
    <name>PlacementPage</name>
    <message>
      <source>Placement check</source>
      <translation>Test de positionnement</translation>
    </message>
    <message>
      <source>Start the check</source>
      <translation>Commencer le test</translation>
    </message>
    <message>
      <source>Not now</source>
      <translation>Plus tard</translation>
    </message>
    <message>
      <source>You will hear some words and pick them, then read a few aloud. It takes about four minutes.</source>
      <translation>Vous entendrez des mots à reconnaître, puis vous en lirez quelques-uns. Cela prend environ quatre minutes.</translation>
    </message>
    <message>
      <source>Find the sounds that you need most</source>
      <translation>Trouvez les sons à travailler en priorité</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>Sons</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>Écoute</translation>
    </message>
    <message>
      <source>Saying</source>
      <translation>Oral</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>Résultats</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>Aller à Aujourd’hui</translation>
    </message>
    <message>
      <source>Your daily practice starts with the sounds at the top.</source>
      <translation>Votre entraînement quotidien commence par les sons du haut.</translation>
    </message>
    <message>
      <source>Nothing could be checked. These are your course's first lessons.</source>
      <translation>Rien n’a pu être testé. Voici les premières leçons de votre cours.</translation>
    </message>
    <message>
      <source>The check found no weak sounds. Your course has further lessons to try.</source>
      <translation>Le test n’a trouvé aucun son faible. Votre cours a d’autres leçons.</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>Bien</translation>
    </message>
    <message>
      <source>Needs practice</source>
      <translation>À travailler</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>Inconnu</translation>
    </message>
  </context>
  <context>
    <name>ProductionPanel</name>
    <message>
      <source>Words said</source>
      <translation>Mots dits</translation>
    </message>
    <message>
      <source>Press the space bar, and read this word aloud.</source>
      <translation>Appuyez sur la barre d’espace et lisez ce mot à voix haute.</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>Enregistrer</translation>
    </message>
    <message>
      <source>Skip the speaking</source>
      <translation>Passer l’oral</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>Mot {number} sur {total}</translation>
    </message>
  </context>
  <context>
    <name>ProgressPage</name>
    <message>
      <source>Review now</source>
      <translation>Réviser maintenant</translation>
    </message>
    <message>
      <source>Delete my data…</source>
      <translation>Supprimer mes données…</translation>
    </message>
    <message>
      <source>Export for my teacher…</source>
      <translation>Exporter pour mon professeur…</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>Progrès</translation>
    </message>
    <message>
      <source>Your sounds, charts and recordings will be here after your first lesson.</source>
      <translation>Vos sons, graphiques et enregistrements seront ici après votre première leçon.</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>Sons</translation>
    </message>
    <message>
      <source>Next review</source>
      <translation>Révision</translation>
    </message>
    <message>
      <source>Practise</source>
      <translation>S’exercer</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>Exercice d’écoute</translation>
    </message>
    <message>
      <source>Other words</source>
      <translation>Autres mots</translation>
    </message>
    <message>
      <source>Today</source>
      <translation>Aujourd’hui</translation>
    </message>
    <message>
      <source>Tomorrow</source>
      <translation>Demain</translation>
    </message>
    <message>
      <source>All lessons</source>
      <translation>Toutes les leçons</translation>
    </message>
    <message>
      <source>Export progress</source>
      <translation>Exporter les progrès</translation>
    </message>
    <message>
      <source>Saved your results and recordings in {path}.</source>
      <translation>Vos résultats et enregistrements sont dans {path}.</translation>
    </message>
    <message>
      <source>Delete “{name}”, with every result and recording? This cannot be undone.</source>
      <translation>Supprimer « {name} », avec tous ses résultats et enregistrements ? C’est irréversible.</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Supprimer</translation>
    </message>
  </context>
  <context>
    <name>RecordButton</name>
    <message>
      <source>Microphone level</source>
      <translation>Niveau du micro</translation>
    </message>
    <message>
      <source>Speak now…</source>
      <translation>Parlez…</translation>
    </message>
    <message>
      <source>Stop recording</source>
      <translation>Arrêter l’enregistrement</translation>
    </message>
  </context>
  <context>
    <name>Recorder</name>
    <message>
      <source>The microphone stopped working; was it unplugged?</source>
      <translation>Le micro ne fonctionne plus ; a-t-il été débranché ?</translation>
    </message>
  </context>
  <context>
    <name>RecordingComparison</name>
    <message>
      <source>Once you have said a word twice, you can hear your first try beside your latest.</source>
      <translation>Quand vous aurez dit un mot deux fois, vous pourrez comparer votre premier essai au dernier.</translation>
    </message>
    <message>
      <source>First try</source>
      <translation>Premier essai</translation>
    </message>
    <message>
      <source>Latest</source>
      <translation>Dernier essai</translation>
    </message>
    <message>
      <source>Then and now</source>
      <translation>Avant et maintenant</translation>
    </message>
  </context>
  <context>
    <name>RecordingList</name>
    <message>
      <source>Your recordings</source>
      <translation>Vos enregistrements</translation>
    </message>
    <message>
      <source>When</source>
      <translation>Date</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>Mot</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>Résultat</translation>
    </message>
    <message>
      <source>Play mine</source>
      <translation>M’écouter</translation>
    </message>
    <message>
      <source>Hear the tutor</source>
      <translation>Écouter le tuteur</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>Juste</translation>
    </message>
    <message>
      <source>Not yet</source>
      <translation>Pas encore</translation>
    </message>
    <message>
      <source>Not judged</source>
      <translation>Non évalué</translation>
    </message>
    <message>
      <source>Not yet: heard /{phone}/</source>
      <translation>Pas encore : /{phone}/ entendu</translation>
    </message>
  </context>
  <context>
    <name>ScriptEditor</name>
    <message>
      <source>Title (optional)</source>
      <translation>Titre (facultatif)</translation>
    </message>
    <message>
      <source>Language of the text</source>
      <translation>Langue du texte</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>Anglais américain</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>Anglais britannique</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>Suédois</translation>
    </message>
    <message>
      <source>Paste a talk, a dialogue or any text that you want to say well.</source>
      <translation>Collez un exposé, un dialogue ou tout texte que vous voulez bien dire.</translation>
    </message>
    <message>
      <source>Text of the script</source>
      <translation>Contenu du texte</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>Enregistrer</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Annuler</translation>
    </message>
    <message>
      <source>{count} of {limit} characters</source>
      <translation>{count} caractères sur {limit}</translation>
    </message>
  </context>
  <context>
    <name>ScriptsPage</name>
    <message>
      <source>New script</source>
      <translation>Nouveau texte</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>Modifier</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Supprimer</translation>
    </message>
    <message>
      <source>Practise from this sentence</source>
      <translation>S’exercer à partir de cette phrase</translation>
    </message>
    <message>
      <source>Your scripts</source>
      <translation>Vos textes</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>Phrases</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>Phrase</translation>
    </message>
    <message>
      <source>Best score</source>
      <translation>Meilleur score</translation>
    </message>
    <message>
      <source>Weak words, which come back in your daily review: {words}</source>
      <translation>Mots difficiles, qui reviendront dans votre révision : {words}</translation>
    </message>
    <message>
      <source>Words that you find hard will come back in your daily review.</source>
      <translation>Les mots difficiles reviendront dans votre révision quotidienne.</translation>
    </message>
    <message>
      <source>Delete “{title}”? Your recordings and scores are kept.</source>
      <translation>Supprimer « {title} » ? Vos enregistrements et scores sont conservés.</translation>
    </message>
  </context>
  <context>
    <name>SentenceView</name>
    <message>
      <source>Read it as {reading}</source>
      <translation>Le lire {reading}</translation>
    </message>
    <message>
      <source>Practise it</source>
      <translation>Le travailler</translation>
    </message>
    <message>
      <source>Score: {score}</source>
      <translation>Score : {score}</translation>
    </message>
    <message>
      <source>Your best: {score}</source>
      <translation>Votre record : {score}</translation>
    </message>
    <message>
      <source>Previous best: {score}</source>
      <translation>Ancien record : {score}</translation>
    </message>
    <message>
      <source>Click a word to hear it. Say slanted words lightly. An arc joins two words.</source>
      <translation>Cliquez sur un mot pour l’entendre. Dites légèrement les mots en italique. Un arc lie deux mots.</translation>
    </message>
    <message>
      <source>{word} /{ipa}/: say it lightly.</source>
      <translation>{word} /{ipa}/ : à dire légèrement.</translation>
    </message>
    <message>
      <source>{word}: good ({score}).</source>
      <translation>{word} : bien ({score}).</translation>
    </message>
    <message>
      <source>{word}: understood, with an accent ({score}).</source>
      <translation>{word} : compris, avec un accent ({score}).</translation>
    </message>
    <message>
      <source>{word}: needs practice ({score}).</source>
      <translation>{word} : à travailler ({score}).</translation>
    </message>
    <message>
      <source>{word}: stress it as {stress} ({score}).</source>
      <translation>{word} : accentuez {stress} ({score}).</translation>
    </message>
    <message>
      <source>{word}: I did not hear it.</source>
      <translation>{word} : je ne l’ai pas entendu.</translation>
    </message>
    <message>
      <source>Weak sounds: {sounds}</source>
      <translation>Sons faibles : {sounds}</translation>
    </message>
    <message>
      <source>rises ↗</source>
      <translation>monte ↗</translation>
    </message>
    <message>
      <source>falls ↘</source>
      <translation>descend ↘</translation>
    </message>
    <message>
      <source>stays level →</source>
      <translation>reste plate →</translation>
    </message>
    <message>
      <source>unclear</source>
      <translation>incertaine</translation>
    </message>
    <message>
      <source>You: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>Vous : {rate} syllabes par seconde · pauses : {pauses} · la fin : {ending}</translation>
    </message>
    <message>
      <source>Tutor: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>Tuteur : {rate} syllabes par seconde · pauses : {pauses} · la fin : {ending}</translation>
    </message>
  </context>
  <context>
    <name>ShortcutButton</name>
    <message>
      <source>Key {key}</source>
      <translation>Touche {key}</translation>
    </message>
  </context>
  <context>
    <name>Skill</name>
    <message>
      <source>Saying</source>
      <translation>Oral</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>Écoute</translation>
    </message>
  </context>
  <context>
    <name>StatusBar</name>
    <message>
      <source>Cancel</source>
      <translation>Annuler</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>Progrès</translation>
    </message>
  </context>
  <context>
    <name>StudyLessonWindow</name>
    <message>
      <source>Microphone and speaker…</source>
      <translation>Micro et haut-parleur…</translation>
    </message>
  </context>
  <context>
    <name>SubtitleBar</name>
    <message>
      <source>Next word (Page Down)</source>
      <translation>Mot suivant (Page suivante)</translation>
    </message>
  </context>
  <context>
    <name>Theme</name>
    <message>
      <source>As the system</source>
      <translation>Comme le système</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>Clair</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>Sombre</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>Thème</translation>
    </message>
  </context>
  <context>
    <name>Timeline</name>
    <message>
      <source>Timeline</source>
      <translation>Ligne de temps</translation>
    </message>
  </context>
  <context>
    <name>TodayPage</name>
    <message>
      <source>Days practised</source>
      <translation>Jours de pratique</translation>
    </message>
    <message>
      <source>Start today's practice</source>
      <translation>Commencer la séance du jour</translation>
    </message>
    <message>
      <source>Find the sounds that I need most</source>
      <translation>Trouver mes sons prioritaires</translation>
    </message>
    <message>
      <source>Hello, {name}</source>
      <translation>Bonjour, {name}</translation>
    </message>
    <message>
      <source>About {count} minutes</source>
      <translation>Environ {count} minutes</translation>
    </message>
    <message>
      <source>You are done for today. See you tomorrow!</source>
      <translation>C’est tout pour aujourd’hui. À demain !</translation>
    </message>
    <message>
      <source>One more lesson</source>
      <translation>Encore une leçon</translation>
    </message>
  </context>
  <context>
    <name>View</name>
    <message>
      <source>Face</source>
      <translation>Visage</translation>
    </message>
    <message>
      <source>Transparent</source>
      <translation>Transparente</translation>
    </message>
    <message>
      <source>Cut-away</source>
      <translation>Écorché</translation>
    </message>
    <message>
      <source>Section</source>
      <translation>Coupe</translation>
    </message>
    <message>
      <source>Palate</source>
      <translation>Palais</translation>
    </message>
  </context>
  <context>
    <name>WordCard</name>
    <message>
      <source>The word's picture</source>
      <translation>L’image du mot</translation>
    </message>
    <message>
      <source>Pronunciation, in IPA or ARPAbet</source>
      <translation>Prononciation, en API ou en ARPAbet</translation>
    </message>
    <message>
      <source>Change the pronunciation</source>
      <translation>Modifier la prononciation</translation>
    </message>
    <message>
      <source>IPA, or ARPAbet such as /TH IH NG/. Empty restores the usual sounds.</source>
      <translation>API, ou ARPAbet comme /TH IH NG/. Un champ vide rétablit les sons habituels.</translation>
    </message>
    <message>
      <source>Pronounced {ipa}</source>
      <translation>Se prononce {ipa}</translation>
    </message>
    <message>
      <source>This was said.</source>
      <translation>C’est ce mot qui a été dit.</translation>
    </message>
    <message>
      <source>This was not said.</source>
      <translation>Ce mot n’a pas été dit.</translation>
    </message>
  </context>
  <context>
    <name>WordList</name>
    <message>
      <source>Words done</source>
      <translation>Mots terminés</translation>
    </message>
    <message>
      <source>The lesson's words</source>
      <translation>Les mots de la leçon</translation>
    </message>
    <message>
      <source>not done</source>
      <translation>à faire</translation>
    </message>
    <message>
      <source>comes back</source>
      <translation>reviendra</translation>
    </message>
    <message>
      <source>right</source>
      <translation>juste</translation>
    </message>
    <message>
      <source>to come back to</source>
      <translation>à reprendre</translation>
    </message>
    <message>
      <source>practised</source>
      <translation>travaillé</translation>
    </message>
  </context>
  <context>
    <name>_ActivityButton</name>
    <message>
      <source>Nothing is due</source>
      <translation>Rien à réviser</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>Terminé</translation>
    </message>
  </context>
  <context>
    <name>_Notification</name>
    <message>
      <source>Download</source>
      <translation>Téléchargement</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>Fermer</translation>
    </message>
  </context>
  <context>
    <name>_PhoneButton</name>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{phone} comme dans {word}</translation>
    </message>
  </context>
</TS>
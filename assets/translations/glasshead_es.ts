<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="es">
  <context>
    <name>AccuracyChart</name>
    <message>
      <source>Right answers, day by day</source>
      <translation>Aciertos, día a día</translation>
    </message>
    <message>
      <source>{skill}: {first}% right on the first day, {latest}% on the latest.</source>
      <translation>{skill}: {first} % de aciertos el primer día, {latest} % el último.</translation>
    </message>
    <message>
      <source>No answers to chart yet.</source>
      <translation>Aún no hay respuestas que mostrar.</translation>
    </message>
  </context>
  <context>
    <name>Activity</name>
    <message>
      <source>Listening review</source>
      <translation>Repaso de escucha</translation>
    </message>
    <message>
      <source>Speaking review</source>
      <translation>Repaso de pronunciación</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>Lección nueva</translation>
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
      <translation>Micrófono y altavoz</translation>
    </message>
    <message>
      <source>Microphone</source>
      <translation>Micrófono</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>Altavoz</translation>
    </message>
    <message>
      <source>Teacher’s headphones</source>
      <translation>Auriculares del docente</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>Probar</translation>
    </message>
    <message>
      <source>Test: {device}</source>
      <translation>Probar: {device}</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>Nivel del micrófono</translation>
    </message>
    <message>
      <source>Speaker delay</source>
      <translation>Retardo del altavoz</translation>
    </message>
    <message>
      <source>Raise it if the lips move before you hear them; Bluetooth needs about 200.</source>
      <translation>Súbelo si los labios se adelantan al sonido; Bluetooth necesita unos 200.</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>Buscar de nuevo</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Cancelar</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>Guardar</translation>
    </message>
    <message>
      <source>Looking for sound devices…</source>
      <translation>Buscando dispositivos de audio…</translation>
    </message>
    <message>
      <source>Say a word. You will hear it back.</source>
      <translation>Di una palabra. La oirás después.</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. Plug one in, then choose Look again.</source>
      <translation>No hay micrófono ni altavoz. Conecta uno y pulsa Buscar de nuevo.</translation>
    </message>
    <message>
      <source>No microphone was found. Plug one in, then choose Look again.</source>
      <translation>No hay micrófono. Conecta uno y pulsa Buscar de nuevo.</translation>
    </message>
    <message>
      <source>No speaker was found. Plug one in, then choose Look again.</source>
      <translation>No hay altavoz. Conecta uno y pulsa Buscar de nuevo.</translation>
    </message>
    <message>
      <source>Test each device before a lesson.</source>
      <translation>Prueba cada dispositivo antes de una lección.</translation>
    </message>
    <message>
      <source>Same as the speaker</source>
      <translation>Igual que el altavoz</translation>
    </message>
    <message>
      <source>System default</source>
      <translation>Predeterminado del sistema</translation>
    </message>
    <message>
      <source>{device} (not connected)</source>
      <translation>{device} (no conectado)</translation>
    </message>
    <message>
      <source>The microphone works. This is what it heard.</source>
      <translation>El micrófono funciona. Esto es lo que captó.</translation>
    </message>
  </context>
  <context>
    <name>Devices</name>
    <message>
      <source>No microphone was found.</source>
      <translation>No se encontró ningún micrófono.</translation>
    </message>
    <message>
      <source>No speaker was found.</source>
      <translation>No se encontró ningún altavoz.</translation>
    </message>
    <message>
      <source>The microphone gives only silence. Check that it is unmuted and that Glasshead may use it.</source>
      <translation>El micrófono solo da silencio. Comprueba que no esté silenciado y que Glasshead tenga permiso.</translation>
    </message>
    <message>
      <source>No speech was heard. Move closer, or choose another microphone.</source>
      <translation>No se oyó tu voz. Acércate o elige otro micrófono.</translation>
    </message>
  </context>
  <context>
    <name>DrillPage</name>
    <message>
      <source>Pairs that you mixed up</source>
      <translation>Pares que confundiste</translation>
    </message>
    <message>
      <source>Listen again</source>
      <translation>Escuchar de nuevo</translation>
    </message>
    <message>
      <source>A listening drill needs pairs of words, and this lesson has none.</source>
      <translation>Un ejercicio de escucha necesita pares de palabras, y esta lección no tiene.</translation>
    </message>
    <message>
      <source>{correct} of {total} right</source>
      <translation>{correct} aciertos de {total}</translation>
    </message>
    <message>
      <source>You hear the difference well.</source>
      <translation>Oyes bien la diferencia.</translation>
    </message>
    <message>
      <source>These sounds take time. They will come back tomorrow.</source>
      <translation>Estos sonidos llevan tiempo. Volverán mañana.</translation>
    </message>
    <message>
      <source>No words were heard.</source>
      <translation>No se escuchó ninguna palabra.</translation>
    </message>
  </context>
  <context>
    <name>ExplorePage</name>
    <message>
      <source>Word or sentence</source>
      <translation>Palabra o frase</translation>
    </message>
    <message>
      <source>Compare with</source>
      <translation>Comparar con</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>Inglés americano</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>Inglés británico</translation>
    </message>
    <message>
      <source>French</source>
      <translation>Francés</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>Sueco</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>Idioma</translation>
    </message>
    <message>
      <source>View</source>
      <translation>Vista</translation>
    </message>
    <message>
      <source>Normal speed</source>
      <translation>Velocidad normal</translation>
    </message>
    <message>
      <source>Half speed</source>
      <translation>Media velocidad</translation>
    </message>
    <message>
      <source>Quarter speed</source>
      <translation>Muy despacio</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>Velocidad</translation>
    </message>
    <message>
      <source>Loop</source>
      <translation>Bucle</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>Mostrar</translation>
    </message>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{phone} como en {word}</translation>
    </message>
    <message>
      <source>The voice could not be downloaded, so the head only mouths the words.</source>
      <translation>No se pudo descargar la voz, así que la cabeza solo articula.</translation>
    </message>
    <message>
      <source>Click a sound to hear it alone and in its word. Drag a waveform to move through it.</source>
      <translation>Pulsa un sonido para oírlo solo y en su palabra. Arrastra la onda para recorrerla.</translation>
    </message>
  </context>
  <context>
    <name>FirstStartPage</name>
    <message>
      <source>Continue</source>
      <translation>Continuar</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Cancelar</translation>
    </message>
    <message>
      <source>Your recordings stay on this computer. The translations are model-written, and may have mistakes.</source>
      <translation>Tus grabaciones se quedan en este equipo. Las traducciones las ha escrito un modelo de IA y pueden tener errores.</translation>
    </message>
    <message>
      <source>Your first language</source>
      <translation>Tu lengua materna</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>Tu nombre</translation>
    </message>
    <message>
      <source>Your goal</source>
      <translation>Tu objetivo</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>Micrófono y altavoz…</translation>
    </message>
    <message>
      <source>Test your microphone</source>
      <translation>Prueba tu micrófono</translation>
    </message>
    <message>
      <source>Put on a headset if you have one. Press Record, and say this word.</source>
      <translation>Ponte auriculares si tienes. Pulsa Grabar y di esta palabra.</translation>
    </message>
    <message>
      <source>Welcome to Glasshead</source>
      <translation>Te damos la bienvenida a Glasshead</translation>
    </message>
    <message>
      <source>About you</source>
      <translation>Sobre ti</translation>
    </message>
    <message>
      <source>Be understood in English</source>
      <translation>Hacerme entender en inglés</translation>
    </message>
    <message>
      <source>Type your name, or a nickname.</source>
      <translation>Escribe tu nombre o un apodo.</translation>
    </message>
    <message>
      <source>Skip the test</source>
      <translation>Omitir la prueba</translation>
    </message>
  </context>
  <context>
    <name>Gauge</name>
    <message>
      <source>Between the two sounds</source>
      <translation>Entre los dos sonidos</translation>
    </message>
  </context>
  <context>
    <name>HeadPanel</name>
    <message>
      <source>The talking head</source>
      <translation>La cabeza parlante</translation>
    </message>
    <message>
      <source>View and cues</source>
      <translation>Vista e indicadores</translation>
    </message>
    <message>
      <source>Voicing</source>
      <translation>Sonoridad</translation>
    </message>
    <message>
      <source>Air</source>
      <translation>Aire</translation>
    </message>
    <message>
      <source>Place of the sound</source>
      <translation>Punto del sonido</translation>
    </message>
    <message>
      <source>Names of the parts</source>
      <translation>Nombres de las partes</translation>
    </message>
    <message>
      <source>Lips</source>
      <translation>Labios</translation>
    </message>
    <message>
      <source>Palate contact</source>
      <translation>Contacto con el paladar</translation>
    </message>
    <message>
      <source>Cross-section</source>
      <translation>Corte transversal</translation>
    </message>
    <message>
      <source>Vocal folds</source>
      <translation>Cuerdas vocales</translation>
    </message>
    <message>
      <source>Automatic view</source>
      <translation>Vista automática</translation>
    </message>
    <message>
      <source>Straighten the head</source>
      <translation>Enderezar la cabeza</translation>
    </message>
  </context>
  <context>
    <name>IdentificationPanel</name>
    <message>
      <source>Listening drill</source>
      <translation>Ejercicio de escucha</translation>
    </message>
    <message>
      <source>Words heard</source>
      <translation>Palabras escuchadas</translation>
    </message>
    <message>
      <source>Hear it again  (R)</source>
      <translation>Oír otra vez  (R)</translation>
    </message>
    <message>
      <source>Next  (Enter)</source>
      <translation>Siguiente  (Intro)</translation>
    </message>
    <message>
      <source>One moment…</source>
      <translation>Un momento…</translation>
    </message>
    <message>
      <source>Downloading the voice, once only: {percent}%</source>
      <translation>Descargando la voz, solo esta vez: {percent} %</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>Palabra {number} de {total}</translation>
    </message>
    <message>
      <source>Which one did you hear? Press 1 or 2.</source>
      <translation>¿Cuál has oído? Pulsa 1 o 2.</translation>
    </message>
    <message>
      <source>The head shows the word once you have picked.</source>
      <translation>La cabeza mostrará la palabra cuando elijas.</translation>
    </message>
    <message>
      <source>Right: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>Sí, era «{word}». Pulsa 1 o 2 para comparar.</translation>
    </message>
    <message>
      <source>Not this time: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>Esta vez no: era «{word}». Pulsa 1 o 2 para comparar.</translation>
    </message>
    <message>
      <source>From “{other}”, dashed, to “{word}”.</source>
      <translation>De «{other}», en línea discontinua, a «{word}».</translation>
    </message>
  </context>
  <context>
    <name>LessonController</name>
    <message>
      <source>{error} You can still practise.</source>
      <translation>{error} Aun así puedes practicar.</translation>
    </message>
    <message>
      <source>That is too long to say at once; the limit is {limit} characters.</source>
      <translation>Es demasiado largo para decirlo de una vez; el límite es de {limit} caracteres.</translation>
    </message>
  </context>
  <context>
    <name>LessonPage</name>
    <message>
      <source>Sound files</source>
      <translation>Archivos de audio</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>Todos los archivos</translation>
    </message>
    <message>
      <source>Judge a recording of this word</source>
      <translation>Evaluar una grabación de esta palabra</translation>
    </message>
  </context>
  <context>
    <name>LessonsPage</name>
    <message>
      <source>Search</source>
      <translation>Buscar</translation>
    </message>
    <message>
      <source>Find a word, a sound or a title</source>
      <translation>Busca una palabra, un sonido o un título</translation>
    </message>
    <message>
      <source>Courses</source>
      <translation>Cursos</translation>
    </message>
    <message>
      <source>My lessons</source>
      <translation>Mis lecciones</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>Lección nueva</translation>
    </message>
    <message>
      <source>Add a file…</source>
      <translation>Añadir un archivo…</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>Lecciones</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>Lección</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>Palabras</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>Editar</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>Eliminar…</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>Ejercicio de escucha</translation>
    </message>
    <message>
      <source>Share…</source>
      <translation>Compartir…</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>Empezar</translation>
    </message>
    <message>
      <source>Found in all courses.</source>
      <translation>Resultados de todos los cursos.</translation>
    </message>
    <message>
      <source>No lesson has that word, sound or title.</source>
      <translation>Ninguna lección tiene esa palabra, sonido o título.</translation>
    </message>
    <message>
      <source>Lessons that you have made, or been sent and added.</source>
      <translation>Lecciones que has creado, o recibido y añadido.</translation>
    </message>
    <message>
      <source>Edit a copy</source>
      <translation>Editar una copia</translation>
    </message>
    <message>
      <source>Add a lesson</source>
      <translation>Añadir una lección</translation>
    </message>
    <message>
      <source>Replace your “{title}” with this version?</source>
      <translation>¿Reemplazar tu «{title}» por esta versión?</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>Reemplazar</translation>
    </message>
    <message>
      <source>Share the lesson</source>
      <translation>Compartir la lección</translation>
    </message>
    <message>
      <source>Saved as {path}.</source>
      <translation>Guardado como {path}.</translation>
    </message>
    <message>
      <source>Delete “{title}”, with its recordings? This cannot be undone.</source>
      <translation>¿Eliminar «{title}» con sus grabaciones? No se puede deshacer.</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Eliminar</translation>
    </message>
  </context>
  <context>
    <name>LevelMeter</name>
    <message>
      <source>Microphone level</source>
      <translation>Nivel del micrófono</translation>
    </message>
  </context>
  <context>
    <name>MainWindow</name>
    <message>
      <source>Today</source>
      <translation>Hoy</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>Lecciones</translation>
    </message>
    <message>
      <source>Speaking</source>
      <translation>Hablar</translation>
    </message>
    <message>
      <source>Listening</source>
      <translation>Escuchar</translation>
    </message>
    <message>
      <source>Scripts</source>
      <translation>Textos</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>Espejo</translation>
    </message>
    <message>
      <source>Explore</source>
      <translation>Explorar</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>Progreso</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>Idioma</translation>
    </message>
    <message>
      <source>Wizard panel</source>
      <translation>Panel del docente</translation>
    </message>
    <message>
      <source>Class…</source>
      <translation>Clase…</translation>
    </message>
    <message>
      <source>Write a lesson…</source>
      <translation>Crear una lección…</translation>
    </message>
    <message>
      <source>Edit this lesson…</source>
      <translation>Editar esta lección…</translation>
    </message>
    <message>
      <source>Experiments…</source>
      <translation>Experimentos…</translation>
    </message>
    <message>
      <source>Learner study…</source>
      <translation>Estudio de estudiantes…</translation>
    </message>
    <message>
      <source>Export stimuli…</source>
      <translation>Exportar estímulos…</translation>
    </message>
    <message>
      <source>Articulography lab…</source>
      <translation>Laboratorio de articulografía…</translation>
    </message>
    <message>
      <source>Move as a trained speaker…</source>
      <translation>Usar un hablante entrenado…</translation>
    </message>
    <message>
      <source>Explain the controls</source>
      <translation>Explicar los controles</translation>
    </message>
    <message>
      <source>Judge a sound file…</source>
      <translation>Evaluar un archivo de audio…</translation>
    </message>
    <message>
      <source>Placement check</source>
      <translation>Prueba de nivel</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>Micrófono y altavoz…</translation>
    </message>
    <message>
      <source>For teachers</source>
      <translation>Para docentes</translation>
    </message>
    <message>
      <source>For researchers</source>
      <translation>Para investigadores</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>Salir</translation>
    </message>
    <message>
      <source>My name, language and goal…</source>
      <translation>Mi nombre, idioma y objetivo…</translation>
    </message>
    <message>
      <source>New learner…</source>
      <translation>Nuevo estudiante…</translation>
    </message>
  </context>
  <context>
    <name>MasteryCard</name>
    <message>
      <source>A sound is mastered when you say it well on different days.</source>
      <translation>Dominas un sonido cuando lo dices bien en días distintos.</translation>
    </message>
    <message>
      <source>Lessons done</source>
      <translation>Lecciones hechas</translation>
    </message>
    <message>
      <source>Sounds mastered</source>
      <translation>Sonidos dominados</translation>
    </message>
    <message>
      <source>{count} of {total}</source>
      <translation>{count} de {total}</translation>
    </message>
    <message>
      <source>Not started</source>
      <translation>Sin empezar</translation>
    </message>
    <message>
      <source>In practice</source>
      <translation>En práctica</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>Hecho</translation>
    </message>
    <message>
      <source>Mastered</source>
      <translation>Dominado</translation>
    </message>
  </context>
  <context>
    <name>MicrophoneTest</name>
    <message>
      <source>Record</source>
      <translation>Grabar</translation>
    </message>
    <message>
      <source>The microphone works. If you heard yourself, so does the sound.</source>
      <translation>El micrófono funciona. Si te has oído, el sonido también.</translation>
    </message>
  </context>
  <context>
    <name>MirrorPage</name>
    <message>
      <source>The solid tongue is an estimate from your voice, not a measurement. The dashed line is the target.</source>
      <translation>La lengua sólida es una estimación a partir de tu voz, no una medición. La línea discontinua es el objetivo.</translation>
    </message>
    <message>
      <source>Start  (Space)</source>
      <translation>Empezar  (Espacio)</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>Nivel del micrófono</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>Espejo</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>Sonidos</translation>
    </message>
    <message>
      <source>Your target</source>
      <translation>Tu objetivo</translation>
    </message>
    <message>
      <source>Stop  (Space)</source>
      <translation>Parar  (Espacio)</translation>
    </message>
    <message>
      <source>Press Start, then hold the sound /{phone}/ of “{word}”.</source>
      <translation>Pulsa Empezar y mantén el sonido /{phone}/ de «{word}».</translation>
    </message>
    <message>
      <source>Hold the sound /{phone}/ of “{word}”.</source>
      <translation>Mantén el sonido /{phone}/ de «{word}».</translation>
    </message>
    <message>
      <source>That sounds like neither. Try /{phone}/ as in “{word}”.</source>
      <translation>No suena a ninguno. Prueba /{phone}/ como en «{word}».</translation>
    </message>
    <message>
      <source>That sounds like “{word}”. Hold it!</source>
      <translation>Suena a «{word}». ¡Mantenlo!</translation>
    </message>
    <message>
      <source>Add your voice, so that your throat buzzes.</source>
      <translation>Añade la voz, para que vibre la garganta.</translation>
    </message>
    <message>
      <source>Switch your voice off, and only hiss.</source>
      <translation>Quita la voz y solo sisea.</translation>
    </message>
    <message>
      <source>That is between the two. Move towards the dashed line.</source>
      <translation>Está entre los dos. Acércate a la línea discontinua.</translation>
    </message>
    <message>
      <source>That sounds like “{other}”. Move towards the dashed line.</source>
      <translation>Suena a «{other}». Acércate a la línea discontinua.</translation>
    </message>
  </context>
  <context>
    <name>NavigationBar</name>
    <message>
      <source>Learner</source>
      <translation>Estudiante</translation>
    </message>
    <message>
      <source>More</source>
      <translation>Más</translation>
    </message>
    <message>
      <source>Learner: {name}</source>
      <translation>Estudiante: {name}</translation>
    </message>
  </context>
  <context>
    <name>NotificationController</name>
    <message>
      <source>Sound devices…</source>
      <translation>Dispositivos de audio…</translation>
    </message>
    <message>
      <source>No microphone was found. You can still watch, and have a sound file judged.</source>
      <translation>No hay micrófono. Puedes mirar y evaluar un archivo de audio.</translation>
    </message>
    <message>
      <source>No speaker was found, so the head speaks in subtitles only.</source>
      <translation>No hay altavoz, así que solo verás subtítulos.</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. You can still watch, and have a sound file judged.</source>
      <translation>No hay micrófono ni altavoz. Puedes mirar y evaluar un archivo de audio.</translation>
    </message>
    <message>
      <source>Judge a file…</source>
      <translation>Evaluar un archivo…</translation>
    </message>
    <message>
      <source>Downloading the tutor's voice and hearing. This happens once; you can start meanwhile.</source>
      <translation>Descargando la voz y el oído del tutor. Solo ocurre una vez; puedes empezar ya.</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>Reintentar</translation>
    </message>
  </context>
  <context>
    <name>OptionsBar</name>
    <message>
      <source>Bunched r (tongue tip down)</source>
      <translation>R agrupada (punta de la lengua abajo)</translation>
    </message>
  </context>
  <context>
    <name>PageRouter</name>
    <message>
      <source>Now say them</source>
      <translation>Ahora dilas</translation>
    </message>
    <message>
      <source>Next: {activity}</source>
      <translation>Sigue: {activity}</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>Ir a Hoy</translation>
    </message>
    <message>
      <source>The head moves as the speaker in “{name}”.</source>
      <translation>La cabeza se mueve como el hablante de «{name}».</translation>
    </message>
    <message>
      <source>Use the built-in speaker</source>
      <translation>Usar el hablante integrado</translation>
    </message>
  </context>
  <context>
    <name>Pane</name>
    <message>
      <source>Play or pause (Space)</source>
      <translation>Reproducir o pausar (Espacio)</translation>
    </message>
    <message>
      <source>Previous sound (←)</source>
      <translation>Sonido anterior (←)</translation>
    </message>
    <message>
      <source>Back a little (Shift+←)</source>
      <translation>Un poco atrás (Mayús+←)</translation>
    </message>
    <message>
      <source>Forward a little (Shift+→)</source>
      <translation>Un poco adelante (Mayús+→)</translation>
    </message>
    <message>
      <source>Next sound (→)</source>
      <translation>Sonido siguiente (→)</translation>
    </message>
  </context>
  <context>
    <name>PhoneChart</name>
    <message>
      <source>Vowels</source>
      <translation>Vocales</translation>
    </message>
    <message>
      <source>Consonants</source>
      <translation>Consonantes</translation>
    </message>
  </context>
  <context>
    <name>PitchPlot</name>
    <message>
      <source>Melody: your pitch and the tutor's</source>
      <translation>Melodía: tu tono y el del tutor</translation>
    </message>
    <message>
      <source>Tutor</source>
      <translation>Tutor</translation>
    </message>
    <message>
      <source>You</source>
      <translation>Tú</translation>
    </message>
  </context>
  <context>
    <name>PlacementPage</name>
    <message>
      <source>Placement check</source>
      <translation>Prueba de nivel</translation>
    </message>
    <message>
      <source>Start the check</source>
      <translation>Empezar la prueba</translation>
    </message>
    <message>
      <source>Not now</source>
      <translation>Ahora no</translation>
    </message>
    <message>
      <source>You will hear some words and pick them, then read a few aloud. It takes about four minutes.</source>
      <translation>Oirás unas palabras y las elegirás; luego leerás algunas en voz alta. Dura unos cuatro minutos.</translation>
    </message>
    <message>
      <source>Find the sounds that you need most</source>
      <translation>Descubre los sonidos que más necesitas</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>Sonidos</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>Escucha</translation>
    </message>
    <message>
      <source>Saying</source>
      <translation>Habla</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>Resultados</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>Ir a Hoy</translation>
    </message>
    <message>
      <source>Your daily practice starts with the sounds at the top.</source>
      <translation>Tu práctica diaria empieza por los sonidos de arriba.</translation>
    </message>
    <message>
      <source>Nothing could be checked. These are your course's first lessons.</source>
      <translation>No se pudo comprobar nada. Estas son las primeras lecciones de tu curso.</translation>
    </message>
    <message>
      <source>The check found no weak sounds. Your course has further lessons to try.</source>
      <translation>La prueba no encontró sonidos débiles. Tu curso tiene más lecciones.</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>Bien</translation>
    </message>
    <message>
      <source>Needs practice</source>
      <translation>Por practicar</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>Sin datos</translation>
    </message>
  </context>
  <context>
    <name>ProductionPanel</name>
    <message>
      <source>Words said</source>
      <translation>Palabras dichas</translation>
    </message>
    <message>
      <source>Press the space bar, and read this word aloud.</source>
      <translation>Pulsa la barra espaciadora y lee esta palabra en voz alta.</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>Grabar</translation>
    </message>
    <message>
      <source>Skip the speaking</source>
      <translation>Omitir la parte oral</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>Palabra {number} de {total}</translation>
    </message>
  </context>
  <context>
    <name>ProgressPage</name>
    <message>
      <source>Review now</source>
      <translation>Repasar ahora</translation>
    </message>
    <message>
      <source>Delete my data…</source>
      <translation>Eliminar mis datos…</translation>
    </message>
    <message>
      <source>Export for my teacher…</source>
      <translation>Exportar para mi docente…</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>Progreso</translation>
    </message>
    <message>
      <source>Your sounds, charts and recordings will be here after your first lesson.</source>
      <translation>Tus sonidos, gráficos y grabaciones estarán aquí tras tu primera lección.</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>Sonidos</translation>
    </message>
    <message>
      <source>Next review</source>
      <translation>Repaso</translation>
    </message>
    <message>
      <source>Practise</source>
      <translation>Practicar</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>Ejercicio de escucha</translation>
    </message>
    <message>
      <source>Other words</source>
      <translation>Otras palabras</translation>
    </message>
    <message>
      <source>Today</source>
      <translation>Hoy</translation>
    </message>
    <message>
      <source>Tomorrow</source>
      <translation>Mañana</translation>
    </message>
    <message>
      <source>All lessons</source>
      <translation>Todas las lecciones</translation>
    </message>
    <message>
      <source>Export progress</source>
      <translation>Exportar el progreso</translation>
    </message>
    <message>
      <source>Saved your results and recordings in {path}.</source>
      <translation>Tus resultados y grabaciones se guardaron en {path}.</translation>
    </message>
    <message>
      <source>Delete “{name}”, with every result and recording? This cannot be undone.</source>
      <translation>¿Eliminar a «{name}» con todos sus resultados y grabaciones? No se puede deshacer.</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Eliminar</translation>
    </message>
  </context>
  <context>
    <name>RecordButton</name>
    <message>
      <source>Microphone level</source>
      <translation>Nivel del micrófono</translation>
    </message>
    <message>
      <source>Speak now…</source>
      <translation>Habla ahora…</translation>
    </message>
    <message>
      <source>Stop recording</source>
      <translation>Detener la grabación</translation>
    </message>
  </context>
  <context>
    <name>Recorder</name>
    <message>
      <source>The microphone stopped working; was it unplugged?</source>
      <translation>El micrófono dejó de funcionar; ¿se ha desconectado?</translation>
    </message>
  </context>
  <context>
    <name>RecordingComparison</name>
    <message>
      <source>Once you have said a word twice, you can hear your first try beside your latest.</source>
      <translation>Cuando hayas dicho una palabra dos veces, podrás comparar tu primer intento con el último.</translation>
    </message>
    <message>
      <source>First try</source>
      <translation>Primer intento</translation>
    </message>
    <message>
      <source>Latest</source>
      <translation>Último intento</translation>
    </message>
    <message>
      <source>Then and now</source>
      <translation>Antes y ahora</translation>
    </message>
  </context>
  <context>
    <name>RecordingList</name>
    <message>
      <source>Your recordings</source>
      <translation>Tus grabaciones</translation>
    </message>
    <message>
      <source>When</source>
      <translation>Fecha</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>Palabra</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>Resultado</translation>
    </message>
    <message>
      <source>Play mine</source>
      <translation>Oír la mía</translation>
    </message>
    <message>
      <source>Hear the tutor</source>
      <translation>Oír al tutor</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>Bien</translation>
    </message>
    <message>
      <source>Not yet</source>
      <translation>Todavía no</translation>
    </message>
    <message>
      <source>Not judged</source>
      <translation>Sin evaluar</translation>
    </message>
    <message>
      <source>Not yet: heard /{phone}/</source>
      <translation>Todavía no: se oyó /{phone}/</translation>
    </message>
  </context>
  <context>
    <name>ScriptEditor</name>
    <message>
      <source>Title (optional)</source>
      <translation>Título (opcional)</translation>
    </message>
    <message>
      <source>Language of the text</source>
      <translation>Idioma del texto</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>Inglés americano</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>Inglés británico</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>Sueco</translation>
    </message>
    <message>
      <source>Paste a talk, a dialogue or any text that you want to say well.</source>
      <translation>Pega una charla, un diálogo o cualquier texto que quieras decir bien.</translation>
    </message>
    <message>
      <source>Text of the script</source>
      <translation>Contenido del texto</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>Guardar</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Cancelar</translation>
    </message>
    <message>
      <source>{count} of {limit} characters</source>
      <translation>{count} de {limit} caracteres</translation>
    </message>
  </context>
  <context>
    <name>ScriptsPage</name>
    <message>
      <source>New script</source>
      <translation>Texto nuevo</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>Editar</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Eliminar</translation>
    </message>
    <message>
      <source>Practise from this sentence</source>
      <translation>Practicar desde esta frase</translation>
    </message>
    <message>
      <source>Your scripts</source>
      <translation>Tus textos</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>Frases</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>Frase</translation>
    </message>
    <message>
      <source>Best score</source>
      <translation>Mejor nota</translation>
    </message>
    <message>
      <source>Weak words, which come back in your daily review: {words}</source>
      <translation>Palabras difíciles, que volverán en tu repaso diario: {words}</translation>
    </message>
    <message>
      <source>Words that you find hard will come back in your daily review.</source>
      <translation>Las palabras que te cuesten volverán en tu repaso diario.</translation>
    </message>
    <message>
      <source>Delete “{title}”? Your recordings and scores are kept.</source>
      <translation>¿Eliminar «{title}»? Tus grabaciones y notas se conservan.</translation>
    </message>
  </context>
  <context>
    <name>SentenceView</name>
    <message>
      <source>Read it as {reading}</source>
      <translation>Leerlo como {reading}</translation>
    </message>
    <message>
      <source>Practise it</source>
      <translation>Practicarla</translation>
    </message>
    <message>
      <source>Score: {score}</source>
      <translation>Nota: {score}</translation>
    </message>
    <message>
      <source>Your best: {score}</source>
      <translation>Tu mejor nota: {score}</translation>
    </message>
    <message>
      <source>Previous best: {score}</source>
      <translation>Mejor nota anterior: {score}</translation>
    </message>
    <message>
      <source>Click a word to hear it. Say slanted words lightly. An arc joins two words.</source>
      <translation>Pulsa una palabra para oírla. Di suaves las que están en cursiva. Un arco une dos palabras.</translation>
    </message>
    <message>
      <source>{word} /{ipa}/: say it lightly.</source>
      <translation>{word} /{ipa}/: dila suave.</translation>
    </message>
    <message>
      <source>{word}: good ({score}).</source>
      <translation>{word}: bien ({score}).</translation>
    </message>
    <message>
      <source>{word}: understood, with an accent ({score}).</source>
      <translation>{word}: se entiende, con acento ({score}).</translation>
    </message>
    <message>
      <source>{word}: needs practice ({score}).</source>
      <translation>{word}: por practicar ({score}).</translation>
    </message>
    <message>
      <source>{word}: stress it as {stress} ({score}).</source>
      <translation>{word}: acentúala como {stress} ({score}).</translation>
    </message>
    <message>
      <source>{word}: I did not hear it.</source>
      <translation>{word}: no la he oído.</translation>
    </message>
    <message>
      <source>Weak sounds: {sounds}</source>
      <translation>Sonidos débiles: {sounds}</translation>
    </message>
    <message>
      <source>rises ↗</source>
      <translation>sube ↗</translation>
    </message>
    <message>
      <source>falls ↘</source>
      <translation>baja ↘</translation>
    </message>
    <message>
      <source>stays level →</source>
      <translation>se mantiene →</translation>
    </message>
    <message>
      <source>unclear</source>
      <translation>no está claro</translation>
    </message>
    <message>
      <source>You: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>Tú: {rate} sílabas por segundo · pausas: {pauses} · el final: {ending}</translation>
    </message>
    <message>
      <source>Tutor: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>Tutor: {rate} sílabas por segundo · pausas: {pauses} · el final: {ending}</translation>
    </message>
  </context>
  <context>
    <name>ShortcutButton</name>
    <message>
      <source>Key {key}</source>
      <translation>Tecla {key}</translation>
    </message>
  </context>
  <context>
    <name>Skill</name>
    <message>
      <source>Saying</source>
      <translation>Habla</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>Escucha</translation>
    </message>
  </context>
  <context>
    <name>StatusBar</name>
    <message>
      <source>Cancel</source>
      <translation>Cancelar</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>Progreso</translation>
    </message>
  </context>
  <context>
    <name>StudyLessonWindow</name>
    <message>
      <source>Microphone and speaker…</source>
      <translation>Micrófono y altavoz…</translation>
    </message>
  </context>
  <context>
    <name>SubtitleBar</name>
    <message>
      <source>Next word (Page Down)</source>
      <translation>Palabra siguiente (Av Pág)</translation>
    </message>
  </context>
  <context>
    <name>Theme</name>
    <message>
      <source>As the system</source>
      <translation>Como el sistema</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>Claro</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>Oscuro</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>Tema</translation>
    </message>
  </context>
  <context>
    <name>Timeline</name>
    <message>
      <source>Timeline</source>
      <translation>Línea de tiempo</translation>
    </message>
  </context>
  <context>
    <name>TodayPage</name>
    <message>
      <source>Days practised</source>
      <translation>Días de práctica</translation>
    </message>
    <message>
      <source>Start today's practice</source>
      <translation>Empezar la práctica de hoy</translation>
    </message>
    <message>
      <source>Find the sounds that I need most</source>
      <translation>Descubrir los sonidos que más necesito</translation>
    </message>
    <message>
      <source>Hello, {name}</source>
      <translation>Hola, {name}</translation>
    </message>
    <message>
      <source>About {count} minutes</source>
      <translation>Unos {count} minutos</translation>
    </message>
    <message>
      <source>You are done for today. See you tomorrow!</source>
      <translation>Has terminado por hoy. ¡Hasta mañana!</translation>
    </message>
    <message>
      <source>One more lesson</source>
      <translation>Una lección más</translation>
    </message>
  </context>
  <context>
    <name>View</name>
    <message>
      <source>Face</source>
      <translation>Cara</translation>
    </message>
    <message>
      <source>Transparent</source>
      <translation>Transparente</translation>
    </message>
    <message>
      <source>Cut-away</source>
      <translation>Corte parcial</translation>
    </message>
    <message>
      <source>Section</source>
      <translation>Sección</translation>
    </message>
    <message>
      <source>Palate</source>
      <translation>Paladar</translation>
    </message>
  </context>
  <context>
    <name>WordCard</name>
    <message>
      <source>The word's picture</source>
      <translation>La imagen de la palabra</translation>
    </message>
    <message>
      <source>Pronunciation, in IPA or ARPAbet</source>
      <translation>Pronunciación, en AFI o ARPAbet</translation>
    </message>
    <message>
      <source>Change the pronunciation</source>
      <translation>Cambiar la pronunciación</translation>
    </message>
    <message>
      <source>IPA, or ARPAbet such as /TH IH NG/. Empty restores the usual sounds.</source>
      <translation>AFI, o ARPAbet como /TH IH NG/. Vacío restaura los sonidos habituales.</translation>
    </message>
    <message>
      <source>Pronounced {ipa}</source>
      <translation>Se pronuncia {ipa}</translation>
    </message>
    <message>
      <source>This was said.</source>
      <translation>Se dijo esta.</translation>
    </message>
    <message>
      <source>This was not said.</source>
      <translation>No se dijo esta.</translation>
    </message>
  </context>
  <context>
    <name>WordList</name>
    <message>
      <source>Words done</source>
      <translation>Palabras hechas</translation>
    </message>
    <message>
      <source>The lesson's words</source>
      <translation>Las palabras de la lección</translation>
    </message>
    <message>
      <source>not done</source>
      <translation>pendiente</translation>
    </message>
    <message>
      <source>comes back</source>
      <translation>volverá</translation>
    </message>
    <message>
      <source>right</source>
      <translation>bien</translation>
    </message>
    <message>
      <source>to come back to</source>
      <translation>por repasar</translation>
    </message>
    <message>
      <source>practised</source>
      <translation>practicada</translation>
    </message>
  </context>
  <context>
    <name>_ActivityButton</name>
    <message>
      <source>Nothing is due</source>
      <translation>Nada que repasar</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>Hecho</translation>
    </message>
  </context>
  <context>
    <name>_Notification</name>
    <message>
      <source>Download</source>
      <translation>Descarga</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>Cerrar</translation>
    </message>
  </context>
  <context>
    <name>_PhoneButton</name>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{phone} como en {word}</translation>
    </message>
  </context>
</TS>
<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="ar">
  <context>
    <name>AccuracyChart</name>
    <message>
      <source>Right answers, day by day</source>
      <translation>الإجابات الصحيحة يومًا بيوم</translation>
    </message>
    <message>
      <source>{skill}: {first}% right on the first day, {latest}% on the latest.</source>
      <translation>{skill}: نسبة الصواب {first}% في اليوم الأول و{latest}% في الأخير.</translation>
    </message>
    <message>
      <source>No answers to chart yet.</source>
      <translation>لا توجد إجابات لعرضها بعد.</translation>
    </message>
  </context>
  <context>
    <name>Activity</name>
    <message>
      <source>Listening review</source>
      <translation>مراجعة الاستماع</translation>
    </message>
    <message>
      <source>Speaking review</source>
      <translation>مراجعة النطق</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>درس جديد</translation>
    </message>
  </context>
  <context>
    <name>Date</name>
    <message>
      <source>d MMM</source>
      <comment>A QDate format: day and month</comment>
      <translation>d MMMM</translation>
    </message>
  </context>
  <context>
    <name>DeviceDialog</name>
    <message>
      <source>Microphone and speaker</source>
      <translation>الميكروفون والسماعة</translation>
    </message>
    <message>
      <source>Microphone</source>
      <translation>الميكروفون</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>السماعة</translation>
    </message>
    <message>
      <source>Teacher’s headphones</source>
      <translation>سماعة المعلم</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>اختبر</translation>
    </message>
    <message>
      <source>Test: {device}</source>
      <translation>اختبر: {device}</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>مستوى الميكروفون</translation>
    </message>
    <message>
      <source>Speaker delay</source>
      <translation>تأخر السماعة</translation>
    </message>
    <message>
      <source>Raise it if the lips move before you hear them; Bluetooth needs about 200.</source>
      <translation>زِده إن تحركت الشفتان قبل الصوت؛ يحتاج البلوتوث إلى نحو 200.</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>ابحث مجددًا</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>إلغاء</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>احفظ</translation>
    </message>
    <message>
      <source>Looking for sound devices…</source>
      <translation>جارٍ البحث عن أجهزة الصوت…</translation>
    </message>
    <message>
      <source>Say a word. You will hear it back.</source>
      <translation>قل كلمة وستسمعها بعد ذلك.</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. Plug one in, then choose Look again.</source>
      <translation>لم يُعثر على ميكروفون أو سماعة. صِل جهازًا ثم اختر «ابحث مجددًا».</translation>
    </message>
    <message>
      <source>No microphone was found. Plug one in, then choose Look again.</source>
      <translation>لم يُعثر على ميكروفون. صِل واحدًا ثم اختر «ابحث مجددًا».</translation>
    </message>
    <message>
      <source>No speaker was found. Plug one in, then choose Look again.</source>
      <translation>لم يُعثر على سماعة. صِل واحدة ثم اختر «ابحث مجددًا».</translation>
    </message>
    <message>
      <source>Test each device before a lesson.</source>
      <translation>اختبر كل جهاز قبل الدرس.</translation>
    </message>
    <message>
      <source>Same as the speaker</source>
      <translation>مثل السماعة</translation>
    </message>
    <message>
      <source>System default</source>
      <translation>افتراضي النظام</translation>
    </message>
    <message>
      <source>{device} (not connected)</source>
      <translation>غير متصل: {device}</translation>
    </message>
    <message>
      <source>The microphone works. This is what it heard.</source>
      <translation>الميكروفون يعمل. هذا ما التقطه.</translation>
    </message>
  </context>
  <context>
    <name>Devices</name>
    <message>
      <source>No microphone was found.</source>
      <translation>لم يُعثر على ميكروفون.</translation>
    </message>
    <message>
      <source>No speaker was found.</source>
      <translation>لم يُعثر على سماعة.</translation>
    </message>
    <message>
      <source>The microphone gives only silence. Check that it is unmuted and that Glasshead may use it.</source>
      <translation>الميكروفون صامت. تأكد أنه غير مكتوم وأن Glasshead مسموح له باستخدامه.</translation>
    </message>
    <message>
      <source>No speech was heard. Move closer, or choose another microphone.</source>
      <translation>لم يُسمع كلام. اقترب أو اختر ميكروفونًا آخر.</translation>
    </message>
  </context>
  <context>
    <name>DrillPage</name>
    <message>
      <source>Pairs that you mixed up</source>
      <translation>أزواج خلطت بينها</translation>
    </message>
    <message>
      <source>Listen again</source>
      <translation>استمع من جديد</translation>
    </message>
    <message>
      <source>A listening drill needs pairs of words, and this lesson has none.</source>
      <translation>يحتاج تمرين الاستماع إلى أزواج من الكلمات، وليس في هذا الدرس أزواج.</translation>
    </message>
    <message>
      <source>{correct} of {total} right</source>
      <translation>الصحيح: {correct} من {total}</translation>
    </message>
    <message>
      <source>You hear the difference well.</source>
      <translation>تسمع الفرق جيدًا.</translation>
    </message>
    <message>
      <source>These sounds take time. They will come back tomorrow.</source>
      <translation>هذه الأصوات تحتاج إلى وقت. سنعود إليها غدًا.</translation>
    </message>
    <message>
      <source>No words were heard.</source>
      <translation>لم تُسمع أي كلمة.</translation>
    </message>
  </context>
  <context>
    <name>ExplorePage</name>
    <message>
      <source>Word or sentence</source>
      <translation>كلمة أو جملة</translation>
    </message>
    <message>
      <source>Compare with</source>
      <translation>قارن مع</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>الإنجليزية الأمريكية</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>الإنجليزية البريطانية</translation>
    </message>
    <message>
      <source>French</source>
      <translation>الفرنسية</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>السويدية</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>اللغة</translation>
    </message>
    <message>
      <source>View</source>
      <translation>العرض</translation>
    </message>
    <message>
      <source>Normal speed</source>
      <translation>سرعة عادية</translation>
    </message>
    <message>
      <source>Half speed</source>
      <translation>نصف السرعة</translation>
    </message>
    <message>
      <source>Quarter speed</source>
      <translation>ربع السرعة</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>السرعة</translation>
    </message>
    <message>
      <source>Loop</source>
      <translation>تكرار</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>اعرض</translation>
    </message>
    <message>
      <source>{phone} as in {word}</source>
      <translation>الصوت {phone} كما في {word}</translation>
    </message>
    <message>
      <source>The voice could not be downloaded, so the head only mouths the words.</source>
      <translation>تعذّر تنزيل الصوت، لذا يحرّك الرأس فمه فقط.</translation>
    </message>
    <message>
      <source>Click a sound to hear it alone and in its word. Drag a waveform to move through it.</source>
      <translation>انقر على صوت لتسمعه وحده وفي كلمته. اسحب الموجة للتنقل فيها.</translation>
    </message>
  </context>
  <context>
    <name>FirstStartPage</name>
    <message>
      <source>Continue</source>
      <translation>تابِع</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>إلغاء</translation>
    </message>
    <message>
      <source>Your recordings stay on this computer. The translations are model-written, and may have mistakes.</source>
      <translation>تبقى تسجيلاتك على هذا الحاسوب. الترجمات كتبها نموذج ذكاء اصطناعي وقد تحتوي على أخطاء.</translation>
    </message>
    <message>
      <source>Your first language</source>
      <translation>لغتك الأم</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>اسمك</translation>
    </message>
    <message>
      <source>Your goal</source>
      <translation>هدفك</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>الميكروفون والسماعة…</translation>
    </message>
    <message>
      <source>Test your microphone</source>
      <translation>اختبر الميكروفون</translation>
    </message>
    <message>
      <source>Put on a headset if you have one. Press Record, and say this word.</source>
      <translation>ضع سماعة الرأس إن وُجدت. اضغط «سجّل» وقل هذه الكلمة.</translation>
    </message>
    <message>
      <source>Welcome to Glasshead</source>
      <translation>مرحبًا بك في Glasshead</translation>
    </message>
    <message>
      <source>About you</source>
      <translation>معلوماتك</translation>
    </message>
    <message>
      <source>Be understood in English</source>
      <translation>أن يفهمني الآخرون بالإنجليزية</translation>
    </message>
    <message>
      <source>Type your name, or a nickname.</source>
      <translation>اكتب اسمك أو لقبًا.</translation>
    </message>
    <message>
      <source>Skip the test</source>
      <translation>تخطَّ الاختبار</translation>
    </message>
  </context>
  <context>
    <name>Gauge</name>
    <message>
      <source>Between the two sounds</source>
      <translation>بين الصوتين</translation>
    </message>
  </context>
  <context>
    <name>HeadPanel</name>
    <message>
      <source>The talking head</source>
      <translation>الرأس الناطق</translation>
    </message>
    <message>
      <source>View and cues</source>
      <translation>العرض والإشارات</translation>
    </message>
    <message>
      <source>Voicing</source>
      <translation>الجهر</translation>
    </message>
    <message>
      <source>Air</source>
      <translation>الهواء</translation>
    </message>
    <message>
      <source>Place of the sound</source>
      <translation>مخرج الصوت</translation>
    </message>
    <message>
      <source>Names of the parts</source>
      <translation>أسماء الأعضاء</translation>
    </message>
    <message>
      <source>Lips</source>
      <translation>الشفتان</translation>
    </message>
    <message>
      <source>Palate contact</source>
      <translation>ملامسة الحنك</translation>
    </message>
    <message>
      <source>Cross-section</source>
      <translation>مقطع عرضي</translation>
    </message>
    <message>
      <source>Vocal folds</source>
      <translation>الوتران الصوتيان</translation>
    </message>
    <message>
      <source>Automatic view</source>
      <translation>عرض تلقائي</translation>
    </message>
    <message>
      <source>Straighten the head</source>
      <translation>أعد الرأس إلى وضعه</translation>
    </message>
  </context>
  <context>
    <name>IdentificationPanel</name>
    <message>
      <source>Listening drill</source>
      <translation>تمرين الاستماع</translation>
    </message>
    <message>
      <source>Words heard</source>
      <translation>الكلمات المسموعة</translation>
    </message>
    <message>
      <source>Hear it again  (R)</source>
      <translation>استمع مجددًا  (R)</translation>
    </message>
    <message>
      <source>Next  (Enter)</source>
      <translation>التالي  (Enter)</translation>
    </message>
    <message>
      <source>One moment…</source>
      <translation>لحظة…</translation>
    </message>
    <message>
      <source>Downloading the voice, once only: {percent}%</source>
      <translation>جارٍ تنزيل الصوت لمرة واحدة: {percent}%</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>الكلمة {number} من {total}</translation>
    </message>
    <message>
      <source>Which one did you hear? Press 1 or 2.</source>
      <translation>أي الكلمتين سمعت؟ اضغط 1 أو 2.</translation>
    </message>
    <message>
      <source>The head shows the word once you have picked.</source>
      <translation>يعرض الرأس الكلمة بعد أن تختار.</translation>
    </message>
    <message>
      <source>Right: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>صحيح، كانت «{word}». اضغط 1 أو 2 للمقارنة.</translation>
    </message>
    <message>
      <source>Not this time: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>ليس هذه المرة، كانت «{word}». اضغط 1 أو 2 للمقارنة.</translation>
    </message>
    <message>
      <source>From “{other}”, dashed, to “{word}”.</source>
      <translation>من «{other}» بالخط المتقطع إلى «{word}».</translation>
    </message>
  </context>
  <context>
    <name>LessonController</name>
    <message>
      <source>{error} You can still practise.</source>
      <translation>يمكنك متابعة التدريب رغم هذا الخطأ: {error}</translation>
    </message>
    <message>
      <source>That is too long to say at once; the limit is {limit} characters.</source>
      <translation>النص أطول من أن يُقال دفعة واحدة؛ الحد {limit} حرف.</translation>
    </message>
  </context>
  <context>
    <name>LessonPage</name>
    <message>
      <source>Sound files</source>
      <translation>ملفات صوتية</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>كل الملفات</translation>
    </message>
    <message>
      <source>Judge a recording of this word</source>
      <translation>قيّم تسجيلًا لهذه الكلمة</translation>
    </message>
  </context>
  <context>
    <name>LessonsPage</name>
    <message>
      <source>Search</source>
      <translation>بحث</translation>
    </message>
    <message>
      <source>Find a word, a sound or a title</source>
      <translation>ابحث عن كلمة أو صوت أو عنوان</translation>
    </message>
    <message>
      <source>Courses</source>
      <translation>الدورات</translation>
    </message>
    <message>
      <source>My lessons</source>
      <translation>دروسي</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>درس جديد</translation>
    </message>
    <message>
      <source>Add a file…</source>
      <translation>أضف ملفًا…</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>الدروس</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>الدرس</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>الكلمات</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>عدّل</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>احذف…</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>تمرين الاستماع</translation>
    </message>
    <message>
      <source>Share…</source>
      <translation>شارك…</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>ابدأ</translation>
    </message>
    <message>
      <source>Found in all courses.</source>
      <translation>نتائج من كل الدورات.</translation>
    </message>
    <message>
      <source>No lesson has that word, sound or title.</source>
      <translation>لا يوجد درس بهذه الكلمة أو الصوت أو العنوان.</translation>
    </message>
    <message>
      <source>Lessons that you have made, or been sent and added.</source>
      <translation>دروس أنشأتها أو وصلتك فأضفتها.</translation>
    </message>
    <message>
      <source>Edit a copy</source>
      <translation>عدّل نسخة</translation>
    </message>
    <message>
      <source>Add a lesson</source>
      <translation>أضف درسًا</translation>
    </message>
    <message>
      <source>Replace your “{title}” with this version?</source>
      <translation>هل تريد أن تحل هذه النسخة محل «{title}»؟</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>استبدل</translation>
    </message>
    <message>
      <source>Share the lesson</source>
      <translation>شارك الدرس</translation>
    </message>
    <message>
      <source>Saved as {path}.</source>
      <translation>حُفظ باسم {path}.</translation>
    </message>
    <message>
      <source>Delete “{title}”, with its recordings? This cannot be undone.</source>
      <translation>هل تريد حذف «{title}» مع تسجيلاته؟ لا يمكن التراجع.</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>احذف</translation>
    </message>
  </context>
  <context>
    <name>LevelMeter</name>
    <message>
      <source>Microphone level</source>
      <translation>مستوى الميكروفون</translation>
    </message>
  </context>
  <context>
    <name>MainWindow</name>
    <message>
      <source>Today</source>
      <translation>اليوم</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>الدروس</translation>
    </message>
    <message>
      <source>Speaking</source>
      <translation>النطق</translation>
    </message>
    <message>
      <source>Listening</source>
      <translation>الاستماع</translation>
    </message>
    <message>
      <source>Scripts</source>
      <translation>النصوص</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>المرآة</translation>
    </message>
    <message>
      <source>Explore</source>
      <translation>استكشاف</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>التقدم</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>اللغة</translation>
    </message>
    <message>
      <source>Wizard panel</source>
      <translation>لوحة المعلم</translation>
    </message>
    <message>
      <source>Class…</source>
      <translation>الصف…</translation>
    </message>
    <message>
      <source>Write a lesson…</source>
      <translation>اكتب درسًا…</translation>
    </message>
    <message>
      <source>Edit this lesson…</source>
      <translation>عدّل هذا الدرس…</translation>
    </message>
    <message>
      <source>Experiments…</source>
      <translation>التجارب…</translation>
    </message>
    <message>
      <source>Learner study…</source>
      <translation>دراسة المتعلمين…</translation>
    </message>
    <message>
      <source>Export stimuli…</source>
      <translation>صدّر المثيرات…</translation>
    </message>
    <message>
      <source>Articulography lab…</source>
      <translation>مختبر قياس حركات النطق…</translation>
    </message>
    <message>
      <source>Move as a trained speaker…</source>
      <translation>استخدم نموذج متحدث مدرَّب…</translation>
    </message>
    <message>
      <source>Explain the controls</source>
      <translation>اشرح الأزرار</translation>
    </message>
    <message>
      <source>Judge a sound file…</source>
      <translation>قيّم ملفًا صوتيًا…</translation>
    </message>
    <message>
      <source>Placement check</source>
      <translation>اختبار تحديد المستوى</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>الميكروفون والسماعة…</translation>
    </message>
    <message>
      <source>For teachers</source>
      <translation>للمعلمين</translation>
    </message>
    <message>
      <source>For researchers</source>
      <translation>للباحثين</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>خروج</translation>
    </message>
    <message>
      <source>My name, language and goal…</source>
      <translation>اسمي ولغتي وهدفي…</translation>
    </message>
    <message>
      <source>New learner…</source>
      <translation>متعلم جديد…</translation>
    </message>
  </context>
  <context>
    <name>MasteryCard</name>
    <message>
      <source>A sound is mastered when you say it well on different days.</source>
      <translation>تتقن الصوت حين تنطقه جيدًا في أيام مختلفة.</translation>
    </message>
    <message>
      <source>Lessons done</source>
      <translation>الدروس المنجزة</translation>
    </message>
    <message>
      <source>Sounds mastered</source>
      <translation>الأصوات المتقَنة</translation>
    </message>
    <message>
      <source>{count} of {total}</source>
      <translation>{count} من {total}</translation>
    </message>
    <message>
      <source>Not started</source>
      <translation>لم يبدأ</translation>
    </message>
    <message>
      <source>In practice</source>
      <translation>قيد التدريب</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>تم</translation>
    </message>
    <message>
      <source>Mastered</source>
      <translation>متقَن</translation>
    </message>
  </context>
  <context>
    <name>MicrophoneTest</name>
    <message>
      <source>Record</source>
      <translation>سجّل</translation>
    </message>
    <message>
      <source>The microphone works. If you heard yourself, so does the sound.</source>
      <translation>الميكروفون يعمل. وإن سمعت صوتك فالسماعة تعمل أيضًا.</translation>
    </message>
  </context>
  <context>
    <name>MirrorPage</name>
    <message>
      <source>The solid tongue is an estimate from your voice, not a measurement. The dashed line is the target.</source>
      <translation>شكل اللسان تقدير من صوتك وليس قياسًا. الخط المتقطع هو الهدف.</translation>
    </message>
    <message>
      <source>Start  (Space)</source>
      <translation>ابدأ  (المسافة)</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>مستوى الميكروفون</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>المرآة</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>الأصوات</translation>
    </message>
    <message>
      <source>Your target</source>
      <translation>هدفك</translation>
    </message>
    <message>
      <source>Stop  (Space)</source>
      <translation>توقف  (المسافة)</translation>
    </message>
    <message>
      <source>Press Start, then hold the sound /{phone}/ of “{word}”.</source>
      <translation>اضغط «ابدأ» ثم مُدّ الصوت /{phone}/ كما في «{word}».</translation>
    </message>
    <message>
      <source>Hold the sound /{phone}/ of “{word}”.</source>
      <translation>مُدّ الصوت /{phone}/ كما في «{word}».</translation>
    </message>
    <message>
      <source>That sounds like neither. Try /{phone}/ as in “{word}”.</source>
      <translation>لا يشبه أيًّا منهما. جرّب /{phone}/ كما في «{word}».</translation>
    </message>
    <message>
      <source>That sounds like “{word}”. Hold it!</source>
      <translation>يشبه «{word}». استمر!</translation>
    </message>
    <message>
      <source>Add your voice, so that your throat buzzes.</source>
      <translation>أضف صوتك حتى تهتز حنجرتك.</translation>
    </message>
    <message>
      <source>Switch your voice off, and only hiss.</source>
      <translation>أوقف اهتزاز الحنجرة وأخرج صفيرًا فقط.</translation>
    </message>
    <message>
      <source>That is between the two. Move towards the dashed line.</source>
      <translation>صوتك بين الاثنين. اقترب من الخط المتقطع.</translation>
    </message>
    <message>
      <source>That sounds like “{other}”. Move towards the dashed line.</source>
      <translation>يشبه «{other}». اقترب من الخط المتقطع.</translation>
    </message>
  </context>
  <context>
    <name>NavigationBar</name>
    <message>
      <source>Learner</source>
      <translation>المتعلم</translation>
    </message>
    <message>
      <source>More</source>
      <translation>المزيد</translation>
    </message>
    <message>
      <source>Learner: {name}</source>
      <translation>المتعلم: {name}</translation>
    </message>
  </context>
  <context>
    <name>NotificationController</name>
    <message>
      <source>Sound devices…</source>
      <translation>أجهزة الصوت…</translation>
    </message>
    <message>
      <source>No microphone was found. You can still watch, and have a sound file judged.</source>
      <translation>لم يُعثر على ميكروفون. يمكنك المشاهدة وتقييم ملف صوتي.</translation>
    </message>
    <message>
      <source>No speaker was found, so the head speaks in subtitles only.</source>
      <translation>لم يُعثر على سماعة، لذا يظهر الكلام مكتوبًا فقط.</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. You can still watch, and have a sound file judged.</source>
      <translation>لم يُعثر على ميكروفون أو سماعة. يمكنك المشاهدة وتقييم ملف صوتي.</translation>
    </message>
    <message>
      <source>Judge a file…</source>
      <translation>قيّم ملفًا…</translation>
    </message>
    <message>
      <source>Downloading the tutor's voice and hearing. This happens once; you can start meanwhile.</source>
      <translation>جارٍ تنزيل صوت المدرّب ونموذج التقييم لمرة واحدة. يمكنك البدء الآن.</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>حاول مجددًا</translation>
    </message>
  </context>
  <context>
    <name>OptionsBar</name>
    <message>
      <source>Bunched r (tongue tip down)</source>
      <translation>راء باللسان المتكوّر (طرفه إلى الأسفل)</translation>
    </message>
  </context>
  <context>
    <name>PageRouter</name>
    <message>
      <source>Now say them</source>
      <translation>والآن انطقها</translation>
    </message>
    <message>
      <source>Next: {activity}</source>
      <translation>التالي: {activity}</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>إلى صفحة اليوم</translation>
    </message>
    <message>
      <source>The head moves as the speaker in “{name}”.</source>
      <translation>يتحرك الرأس مثل المتحدث في «{name}».</translation>
    </message>
    <message>
      <source>Use the built-in speaker</source>
      <translation>استخدم المتحدث المدمج</translation>
    </message>
  </context>
  <context>
    <name>Pane</name>
    <message>
      <source>Play or pause (Space)</source>
      <translation>تشغيل أو إيقاف مؤقت (المسافة)</translation>
    </message>
    <message>
      <source>Previous sound (←)</source>
      <translation>الصوت السابق (←)</translation>
    </message>
    <message>
      <source>Back a little (Shift+←)</source>
      <translation>ارجع قليلًا (Shift+←)</translation>
    </message>
    <message>
      <source>Forward a little (Shift+→)</source>
      <translation>تقدّم قليلًا (Shift+→)</translation>
    </message>
    <message>
      <source>Next sound (→)</source>
      <translation>الصوت التالي (→)</translation>
    </message>
  </context>
  <context>
    <name>PhoneChart</name>
    <message>
      <source>Vowels</source>
      <translation>الصوائت</translation>
    </message>
    <message>
      <source>Consonants</source>
      <translation>الصوامت</translation>
    </message>
  </context>
  <context>
    <name>PitchPlot</name>
    <message>
      <source>Melody: your pitch and the tutor's</source>
      <translation>التنغيم: طبقة صوتك وصوت المدرّب</translation>
    </message>
    <message>
      <source>Tutor</source>
      <translation>المدرّب</translation>
    </message>
    <message>
      <source>You</source>
      <translation>أنت</translation>
    </message>
  </context>
  <context>
    <name>PlacementPage</name>
    <message>
      <source>Placement check</source>
      <translation>اختبار تحديد المستوى</translation>
    </message>
    <message>
      <source>Start the check</source>
      <translation>ابدأ الاختبار</translation>
    </message>
    <message>
      <source>Not now</source>
      <translation>ليس الآن</translation>
    </message>
    <message>
      <source>You will hear some words and pick them, then read a few aloud. It takes about four minutes.</source>
      <translation>ستسمع كلمات وتختارها، ثم تقرأ بعضها بصوت عالٍ. يستغرق ذلك نحو أربع دقائق.</translation>
    </message>
    <message>
      <source>Find the sounds that you need most</source>
      <translation>اكتشف الأصوات التي تحتاجها أكثر</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>الأصوات</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>الاستماع</translation>
    </message>
    <message>
      <source>Saying</source>
      <translation>النطق</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>النتائج</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>إلى صفحة اليوم</translation>
    </message>
    <message>
      <source>Your daily practice starts with the sounds at the top.</source>
      <translation>يبدأ تدريبك اليومي بالأصوات التي في الأعلى.</translation>
    </message>
    <message>
      <source>Nothing could be checked. These are your course's first lessons.</source>
      <translation>تعذّر اختبار أي صوت. هذه أول دروس دورتك.</translation>
    </message>
    <message>
      <source>The check found no weak sounds. Your course has further lessons to try.</source>
      <translation>لم يجد الاختبار أصواتًا ضعيفة. في دورتك دروس أخرى.</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>جيد</translation>
    </message>
    <message>
      <source>Needs practice</source>
      <translation>يحتاج إلى تدريب</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>غير معروف</translation>
    </message>
  </context>
  <context>
    <name>ProductionPanel</name>
    <message>
      <source>Words said</source>
      <translation>الكلمات المنطوقة</translation>
    </message>
    <message>
      <source>Press the space bar, and read this word aloud.</source>
      <translation>اضغط مفتاح المسافة واقرأ هذه الكلمة بصوت عالٍ.</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>سجّل</translation>
    </message>
    <message>
      <source>Skip the speaking</source>
      <translation>تخطَّ النطق</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>الكلمة {number} من {total}</translation>
    </message>
  </context>
  <context>
    <name>ProgressPage</name>
    <message>
      <source>Review now</source>
      <translation>راجع الآن</translation>
    </message>
    <message>
      <source>Delete my data…</source>
      <translation>احذف بياناتي…</translation>
    </message>
    <message>
      <source>Export for my teacher…</source>
      <translation>صدّر لمعلمي…</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>التقدم</translation>
    </message>
    <message>
      <source>Your sounds, charts and recordings will be here after your first lesson.</source>
      <translation>ستظهر هنا أصواتك ورسومك وتسجيلاتك بعد درسك الأول.</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>الأصوات</translation>
    </message>
    <message>
      <source>Next review</source>
      <translation>المراجعة التالية</translation>
    </message>
    <message>
      <source>Practise</source>
      <translation>تدرّب</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>تمرين الاستماع</translation>
    </message>
    <message>
      <source>Other words</source>
      <translation>كلمات أخرى</translation>
    </message>
    <message>
      <source>Today</source>
      <translation>اليوم</translation>
    </message>
    <message>
      <source>Tomorrow</source>
      <translation>غدًا</translation>
    </message>
    <message>
      <source>All lessons</source>
      <translation>كل الدروس</translation>
    </message>
    <message>
      <source>Export progress</source>
      <translation>صدّر التقدم</translation>
    </message>
    <message>
      <source>Saved your results and recordings in {path}.</source>
      <translation>حُفظت نتائجك وتسجيلاتك في {path}.</translation>
    </message>
    <message>
      <source>Delete “{name}”, with every result and recording? This cannot be undone.</source>
      <translation>هل تريد حذف «{name}» مع كل النتائج والتسجيلات؟ لا يمكن التراجع.</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>احذف</translation>
    </message>
  </context>
  <context>
    <name>RecordButton</name>
    <message>
      <source>Microphone level</source>
      <translation>مستوى الميكروفون</translation>
    </message>
    <message>
      <source>Speak now…</source>
      <translation>تكلّم الآن…</translation>
    </message>
    <message>
      <source>Stop recording</source>
      <translation>أوقف التسجيل</translation>
    </message>
  </context>
  <context>
    <name>Recorder</name>
    <message>
      <source>The microphone stopped working; was it unplugged?</source>
      <translation>توقف الميكروفون عن العمل؛ هل فُصل؟</translation>
    </message>
  </context>
  <context>
    <name>RecordingComparison</name>
    <message>
      <source>Once you have said a word twice, you can hear your first try beside your latest.</source>
      <translation>بعد أن تنطق كلمة مرتين، يمكنك سماع محاولتك الأولى بجانب الأخيرة.</translation>
    </message>
    <message>
      <source>First try</source>
      <translation>المحاولة الأولى</translation>
    </message>
    <message>
      <source>Latest</source>
      <translation>الأخيرة</translation>
    </message>
    <message>
      <source>Then and now</source>
      <translation>قبل والآن</translation>
    </message>
  </context>
  <context>
    <name>RecordingList</name>
    <message>
      <source>Your recordings</source>
      <translation>تسجيلاتك</translation>
    </message>
    <message>
      <source>When</source>
      <translation>الوقت</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>الكلمة</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>النتيجة</translation>
    </message>
    <message>
      <source>Play mine</source>
      <translation>شغّل تسجيلي</translation>
    </message>
    <message>
      <source>Hear the tutor</source>
      <translation>اسمع المدرّب</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>صحيح</translation>
    </message>
    <message>
      <source>Not yet</source>
      <translation>ليس بعد</translation>
    </message>
    <message>
      <source>Not judged</source>
      <translation>لم يُقيَّم</translation>
    </message>
    <message>
      <source>Not yet: heard /{phone}/</source>
      <translation>ليس بعد: سُمع /{phone}/</translation>
    </message>
  </context>
  <context>
    <name>ScriptEditor</name>
    <message>
      <source>Title (optional)</source>
      <translation>العنوان (اختياري)</translation>
    </message>
    <message>
      <source>Language of the text</source>
      <translation>لغة النص</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>الإنجليزية الأمريكية</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>الإنجليزية البريطانية</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>السويدية</translation>
    </message>
    <message>
      <source>Paste a talk, a dialogue or any text that you want to say well.</source>
      <translation>الصق خطابًا أو حوارًا أو أي نص تريد إتقان نطقه.</translation>
    </message>
    <message>
      <source>Text of the script</source>
      <translation>محتوى النص</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>احفظ</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>إلغاء</translation>
    </message>
    <message>
      <source>{count} of {limit} characters</source>
      <translation>الأحرف: {count} من {limit}</translation>
    </message>
  </context>
  <context>
    <name>ScriptsPage</name>
    <message>
      <source>New script</source>
      <translation>نص جديد</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>عدّل</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>احذف</translation>
    </message>
    <message>
      <source>Practise from this sentence</source>
      <translation>تدرّب بدءًا من هذه الجملة</translation>
    </message>
    <message>
      <source>Your scripts</source>
      <translation>نصوصك</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>الجمل</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>الجملة</translation>
    </message>
    <message>
      <source>Best score</source>
      <translation>أفضل نتيجة</translation>
    </message>
    <message>
      <source>Weak words, which come back in your daily review: {words}</source>
      <translation>كلمات صعبة ستعود في مراجعتك اليومية: {words}</translation>
    </message>
    <message>
      <source>Words that you find hard will come back in your daily review.</source>
      <translation>الكلمات الصعبة عليك ستعود في مراجعتك اليومية.</translation>
    </message>
    <message>
      <source>Delete “{title}”? Your recordings and scores are kept.</source>
      <translation>هل تريد حذف «{title}»؟ ستبقى تسجيلاتك ونتائجك.</translation>
    </message>
  </context>
  <context>
    <name>SentenceView</name>
    <message>
      <source>Read it as {reading}</source>
      <translation>اقرأها {reading}</translation>
    </message>
    <message>
      <source>Practise it</source>
      <translation>تدرّب عليها</translation>
    </message>
    <message>
      <source>Score: {score}</source>
      <translation>النتيجة: {score}</translation>
    </message>
    <message>
      <source>Your best: {score}</source>
      <translation>أفضل نتيجة لك: {score}</translation>
    </message>
    <message>
      <source>Previous best: {score}</source>
      <translation>أفضل نتيجة سابقة: {score}</translation>
    </message>
    <message>
      <source>Click a word to hear it. Say slanted words lightly. An arc joins two words.</source>
      <translation>انقر على كلمة لتسمعها. انطق الكلمات المائلة بخفة. القوس يصل كلمتين.</translation>
    </message>
    <message>
      <source>{word} /{ipa}/: say it lightly.</source>
      <translation>انطق {word} بخفة: /{ipa}/.</translation>
    </message>
    <message>
      <source>{word}: good ({score}).</source>
      <translation>كلمة {word}: جيدة ({score}).</translation>
    </message>
    <message>
      <source>{word}: understood, with an accent ({score}).</source>
      <translation>كلمة {word}: مفهومة مع لكنة ({score}).</translation>
    </message>
    <message>
      <source>{word}: needs practice ({score}).</source>
      <translation>كلمة {word}: تحتاج إلى تدريب ({score}).</translation>
    </message>
    <message>
      <source>{word}: stress it as {stress} ({score}).</source>
      <translation>كلمة {word}: ضع النبر هكذا {stress} ({score}).</translation>
    </message>
    <message>
      <source>{word}: I did not hear it.</source>
      <translation>كلمة {word}: لم أسمعها.</translation>
    </message>
    <message>
      <source>Weak sounds: {sounds}</source>
      <translation>أصوات ضعيفة: {sounds}</translation>
    </message>
    <message>
      <source>rises ↗</source>
      <translation>صاعدة ↗</translation>
    </message>
    <message>
      <source>falls ↘</source>
      <translation>هابطة ↘</translation>
    </message>
    <message>
      <source>stays level →</source>
      <translation>مستوية →</translation>
    </message>
    <message>
      <source>unclear</source>
      <translation>غير واضحة</translation>
    </message>
    <message>
      <source>You: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>أنت: {rate} مقطع في الثانية · الوقفات: {pauses} · النهاية: {ending}</translation>
    </message>
    <message>
      <source>Tutor: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>المدرّب: {rate} مقطع في الثانية · الوقفات: {pauses} · النهاية: {ending}</translation>
    </message>
  </context>
  <context>
    <name>ShortcutButton</name>
    <message>
      <source>Key {key}</source>
      <translation>المفتاح {key}</translation>
    </message>
  </context>
  <context>
    <name>Skill</name>
    <message>
      <source>Saying</source>
      <translation>النطق</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>الاستماع</translation>
    </message>
  </context>
  <context>
    <name>StatusBar</name>
    <message>
      <source>Cancel</source>
      <translation>إلغاء</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>التقدم</translation>
    </message>
  </context>
  <context>
    <name>StudyLessonWindow</name>
    <message>
      <source>Microphone and speaker…</source>
      <translation>الميكروفون والسماعة…</translation>
    </message>
  </context>
  <context>
    <name>SubtitleBar</name>
    <message>
      <source>Next word (Page Down)</source>
      <translation>الكلمة التالية (Page Down)</translation>
    </message>
  </context>
  <context>
    <name>Theme</name>
    <message>
      <source>As the system</source>
      <translation>حسب النظام</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>فاتح</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>داكن</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>المظهر</translation>
    </message>
  </context>
  <context>
    <name>Timeline</name>
    <message>
      <source>Timeline</source>
      <translation>الخط الزمني</translation>
    </message>
  </context>
  <context>
    <name>TodayPage</name>
    <message>
      <source>Days practised</source>
      <translation>أيام التدريب</translation>
    </message>
    <message>
      <source>Start today's practice</source>
      <translation>ابدأ تدريب اليوم</translation>
    </message>
    <message>
      <source>Find the sounds that I need most</source>
      <translation>اكتشف الأصوات التي أحتاجها</translation>
    </message>
    <message>
      <source>Hello, {name}</source>
      <translation>مرحبًا يا {name}</translation>
    </message>
    <message>
      <source>About {count} minutes</source>
      <translation>نحو {count} دقائق</translation>
    </message>
    <message>
      <source>You are done for today. See you tomorrow!</source>
      <translation>انتهى تدريب اليوم. نراك غدًا!</translation>
    </message>
    <message>
      <source>One more lesson</source>
      <translation>درس إضافي</translation>
    </message>
  </context>
  <context>
    <name>View</name>
    <message>
      <source>Face</source>
      <translation>الوجه</translation>
    </message>
    <message>
      <source>Transparent</source>
      <translation>شفاف</translation>
    </message>
    <message>
      <source>Cut-away</source>
      <translation>مقطع جزئي</translation>
    </message>
    <message>
      <source>Section</source>
      <translation>مقطع جانبي</translation>
    </message>
    <message>
      <source>Palate</source>
      <translation>الحنك</translation>
    </message>
  </context>
  <context>
    <name>WordCard</name>
    <message>
      <source>The word's picture</source>
      <translation>صورة الكلمة</translation>
    </message>
    <message>
      <source>Pronunciation, in IPA or ARPAbet</source>
      <translation>النطق برموز IPA أو ARPAbet</translation>
    </message>
    <message>
      <source>Change the pronunciation</source>
      <translation>غيّر النطق</translation>
    </message>
    <message>
      <source>IPA, or ARPAbet such as /TH IH NG/. Empty restores the usual sounds.</source>
      <translation>رموز IPA أو ARPAbet مثل /TH IH NG/. اتركه فارغًا لاستعادة النطق المعتاد.</translation>
    </message>
    <message>
      <source>Pronounced {ipa}</source>
      <translation>تُنطق {ipa}</translation>
    </message>
    <message>
      <source>This was said.</source>
      <translation>هذه هي الكلمة المنطوقة.</translation>
    </message>
    <message>
      <source>This was not said.</source>
      <translation>هذه ليست الكلمة المنطوقة.</translation>
    </message>
  </context>
  <context>
    <name>WordList</name>
    <message>
      <source>Words done</source>
      <translation>الكلمات المنجزة</translation>
    </message>
    <message>
      <source>The lesson's words</source>
      <translation>كلمات الدرس</translation>
    </message>
    <message>
      <source>not done</source>
      <translation>لم تُنجز</translation>
    </message>
    <message>
      <source>comes back</source>
      <translation>ستعود</translation>
    </message>
    <message>
      <source>right</source>
      <translation>صحيحة</translation>
    </message>
    <message>
      <source>to come back to</source>
      <translation>للمراجعة</translation>
    </message>
    <message>
      <source>practised</source>
      <translation>تم التدريب عليها</translation>
    </message>
  </context>
  <context>
    <name>_ActivityButton</name>
    <message>
      <source>Nothing is due</source>
      <translation>لا شيء للمراجعة</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>تم</translation>
    </message>
  </context>
  <context>
    <name>_Notification</name>
    <message>
      <source>Download</source>
      <translation>التنزيل</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>إغلاق</translation>
    </message>
  </context>
  <context>
    <name>_PhoneButton</name>
    <message>
      <source>{phone} as in {word}</source>
      <translation>الصوت {phone} كما في {word}</translation>
    </message>
  </context>
</TS>
<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
  <context>
    <name>AccuracyChart</name>
    <message>
      <source>Right answers, day by day</source>
      <translation>每日正确率</translation>
    </message>
    <message>
      <source>{skill}: {first}% right on the first day, {latest}% on the latest.</source>
      <translation>{skill}：第一天正确率 {first}%，最近一天 {latest}%。</translation>
    </message>
    <message>
      <source>No answers to chart yet.</source>
      <translation>还没有可显示的记录。</translation>
    </message>
  </context>
  <context>
    <name>Activity</name>
    <message>
      <source>Listening review</source>
      <translation>听力复习</translation>
    </message>
    <message>
      <source>Speaking review</source>
      <translation>发音复习</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>新课</translation>
    </message>
  </context>
  <context>
    <name>Date</name>
    <message>
      <source>d MMM</source>
      <comment>A QDate format: day and month</comment>
      <translation>M月d日</translation>
    </message>
  </context>
  <context>
    <name>DeviceDialog</name>
    <message>
      <source>Microphone and speaker</source>
      <translation>麦克风和扬声器</translation>
    </message>
    <message>
      <source>Microphone</source>
      <translation>麦克风</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>扬声器</translation>
    </message>
    <message>
      <source>Teacher’s headphones</source>
      <translation>教师耳机</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>测试</translation>
    </message>
    <message>
      <source>Test: {device}</source>
      <translation>测试：{device}</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>麦克风音量</translation>
    </message>
    <message>
      <source>Speaker delay</source>
      <translation>扬声器延迟</translation>
    </message>
    <message>
      <source>Raise it if the lips move before you hear them; Bluetooth needs about 200.</source>
      <translation>如果嘴唇比声音先动，请调高；蓝牙大约需要 200。</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>重新查找</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Looking for sound devices…</source>
      <translation>正在查找音频设备…</translation>
    </message>
    <message>
      <source>Say a word. You will hear it back.</source>
      <translation>说一个词，随后会回放给你听。</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. Plug one in, then choose Look again.</source>
      <translation>未找到麦克风和扬声器。请连接后点击“重新查找”。</translation>
    </message>
    <message>
      <source>No microphone was found. Plug one in, then choose Look again.</source>
      <translation>未找到麦克风。请连接后点击“重新查找”。</translation>
    </message>
    <message>
      <source>No speaker was found. Plug one in, then choose Look again.</source>
      <translation>未找到扬声器。请连接后点击“重新查找”。</translation>
    </message>
    <message>
      <source>Test each device before a lesson.</source>
      <translation>上课前请测试每个设备。</translation>
    </message>
    <message>
      <source>Same as the speaker</source>
      <translation>与扬声器相同</translation>
    </message>
    <message>
      <source>System default</source>
      <translation>系统默认</translation>
    </message>
    <message>
      <source>{device} (not connected)</source>
      <translation>{device}（未连接）</translation>
    </message>
    <message>
      <source>The microphone works. This is what it heard.</source>
      <translation>麦克风正常。这是它录到的声音。</translation>
    </message>
  </context>
  <context>
    <name>Devices</name>
    <message>
      <source>No microphone was found.</source>
      <translation>未找到麦克风。</translation>
    </message>
    <message>
      <source>No speaker was found.</source>
      <translation>未找到扬声器。</translation>
    </message>
    <message>
      <source>The microphone gives only silence. Check that it is unmuted and that Glasshead may use it.</source>
      <translation>麦克风没有声音。请确认它未静音，并且允许 Glasshead 使用。</translation>
    </message>
    <message>
      <source>No speech was heard. Move closer, or choose another microphone.</source>
      <translation>没有听到说话声。请靠近一些，或换一个麦克风。</translation>
    </message>
  </context>
  <context>
    <name>DrillPage</name>
    <message>
      <source>Pairs that you mixed up</source>
      <translation>你混淆的词</translation>
    </message>
    <message>
      <source>Listen again</source>
      <translation>再练一遍</translation>
    </message>
    <message>
      <source>A listening drill needs pairs of words, and this lesson has none.</source>
      <translation>听力练习需要成对的单词，本课没有。</translation>
    </message>
    <message>
      <source>{correct} of {total} right</source>
      <translation>答对 {correct} / {total}</translation>
    </message>
    <message>
      <source>You hear the difference well.</source>
      <translation>你能很好地听出区别。</translation>
    </message>
    <message>
      <source>These sounds take time. They will come back tomorrow.</source>
      <translation>这些音需要时间，明天还会再练。</translation>
    </message>
    <message>
      <source>No words were heard.</source>
      <translation>没有播放任何单词。</translation>
    </message>
  </context>
  <context>
    <name>ExplorePage</name>
    <message>
      <source>Word or sentence</source>
      <translation>单词或句子</translation>
    </message>
    <message>
      <source>Compare with</source>
      <translation>对比的单词</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>美式英语</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>英式英语</translation>
    </message>
    <message>
      <source>French</source>
      <translation>法语</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>瑞典语</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>View</source>
      <translation>视图</translation>
    </message>
    <message>
      <source>Normal speed</source>
      <translation>正常速度</translation>
    </message>
    <message>
      <source>Half speed</source>
      <translation>半速</translation>
    </message>
    <message>
      <source>Quarter speed</source>
      <translation>四分之一速度</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>速度</translation>
    </message>
    <message>
      <source>Loop</source>
      <translation>循环</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{word} 中的 {phone}</translation>
    </message>
    <message>
      <source>The voice could not be downloaded, so the head only mouths the words.</source>
      <translation>无法下载语音，因此只显示口型。</translation>
    </message>
    <message>
      <source>Click a sound to hear it alone and in its word. Drag a waveform to move through it.</source>
      <translation>点击一个音，听它单独的发音和在单词中的发音。拖动波形可逐步查看。</translation>
    </message>
  </context>
  <context>
    <name>FirstStartPage</name>
    <message>
      <source>Continue</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Your recordings stay on this computer. The translations are model-written, and may have mistakes.</source>
      <translation>你的录音只保存在这台电脑上。译文由 AI 模型撰写，可能有误。</translation>
    </message>
    <message>
      <source>Your first language</source>
      <translation>你的母语</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>你的名字</translation>
    </message>
    <message>
      <source>Your goal</source>
      <translation>你的目标</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>麦克风和扬声器…</translation>
    </message>
    <message>
      <source>Test your microphone</source>
      <translation>测试麦克风</translation>
    </message>
    <message>
      <source>Put on a headset if you have one. Press Record, and say this word.</source>
      <translation>如果有耳机，请戴上。点击“录音”，然后读出这个词。</translation>
    </message>
    <message>
      <source>Welcome to Glasshead</source>
      <translation>欢迎使用 Glasshead</translation>
    </message>
    <message>
      <source>About you</source>
      <translation>个人信息</translation>
    </message>
    <message>
      <source>Be understood in English</source>
      <translation>让别人听懂我的英语</translation>
    </message>
    <message>
      <source>Type your name, or a nickname.</source>
      <translation>请输入你的名字或昵称。</translation>
    </message>
    <message>
      <source>Skip the test</source>
      <translation>跳过测试</translation>
    </message>
  </context>
  <context>
    <name>Gauge</name>
    <message>
      <source>Between the two sounds</source>
      <translation>两个音之间的位置</translation>
    </message>
  </context>
  <context>
    <name>HeadPanel</name>
    <message>
      <source>The talking head</source>
      <translation>发音头像</translation>
    </message>
    <message>
      <source>View and cues</source>
      <translation>视图和提示</translation>
    </message>
    <message>
      <source>Voicing</source>
      <translation>声带振动</translation>
    </message>
    <message>
      <source>Air</source>
      <translation>气流</translation>
    </message>
    <message>
      <source>Place of the sound</source>
      <translation>发音部位</translation>
    </message>
    <message>
      <source>Names of the parts</source>
      <translation>部位名称</translation>
    </message>
    <message>
      <source>Lips</source>
      <translation>嘴唇</translation>
    </message>
    <message>
      <source>Palate contact</source>
      <translation>舌腭接触</translation>
    </message>
    <message>
      <source>Cross-section</source>
      <translation>横截面</translation>
    </message>
    <message>
      <source>Vocal folds</source>
      <translation>声带</translation>
    </message>
    <message>
      <source>Automatic view</source>
      <translation>自动视图</translation>
    </message>
    <message>
      <source>Straighten the head</source>
      <translation>摆正头部</translation>
    </message>
  </context>
  <context>
    <name>IdentificationPanel</name>
    <message>
      <source>Listening drill</source>
      <translation>听力练习</translation>
    </message>
    <message>
      <source>Words heard</source>
      <translation>已听单词</translation>
    </message>
    <message>
      <source>Hear it again  (R)</source>
      <translation>再听一遍（R）</translation>
    </message>
    <message>
      <source>Next  (Enter)</source>
      <translation>下一个（回车）</translation>
    </message>
    <message>
      <source>One moment…</source>
      <translation>请稍候…</translation>
    </message>
    <message>
      <source>Downloading the voice, once only: {percent}%</source>
      <translation>正在下载语音（仅需一次）：{percent}%</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>第 {number} 个，共 {total} 个</translation>
    </message>
    <message>
      <source>Which one did you hear? Press 1 or 2.</source>
      <translation>你听到的是哪一个？按 1 或 2。</translation>
    </message>
    <message>
      <source>The head shows the word once you have picked.</source>
      <translation>选择之后会显示口型。</translation>
    </message>
    <message>
      <source>Right: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>对了，是“{word}”。按 1 或 2 可对比。</translation>
    </message>
    <message>
      <source>Not this time: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>这次不对，是“{word}”。按 1 或 2 可对比。</translation>
    </message>
    <message>
      <source>From “{other}”, dashed, to “{word}”.</source>
      <translation>从“{other}”（虚线）到“{word}”。</translation>
    </message>
  </context>
  <context>
    <name>LessonController</name>
    <message>
      <source>{error} You can still practise.</source>
      <translation>{error} 你仍然可以练习。</translation>
    </message>
    <message>
      <source>That is too long to say at once; the limit is {limit} characters.</source>
      <translation>内容太长，无法一次读完；最多 {limit} 个字符。</translation>
    </message>
  </context>
  <context>
    <name>LessonPage</name>
    <message>
      <source>Sound files</source>
      <translation>音频文件</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>Judge a recording of this word</source>
      <translation>评测这个词的录音</translation>
    </message>
  </context>
  <context>
    <name>LessonsPage</name>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Find a word, a sound or a title</source>
      <translation>查找单词、音或标题</translation>
    </message>
    <message>
      <source>Courses</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>My lessons</source>
      <translation>我的课程</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>新课</translation>
    </message>
    <message>
      <source>Add a file…</source>
      <translation>添加文件…</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>课</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>单词</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>编辑</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>删除…</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>听力练习</translation>
    </message>
    <message>
      <source>Share…</source>
      <translation>分享…</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>Found in all courses.</source>
      <translation>在所有课程中的搜索结果。</translation>
    </message>
    <message>
      <source>No lesson has that word, sound or title.</source>
      <translation>没有课程包含该单词、音或标题。</translation>
    </message>
    <message>
      <source>Lessons that you have made, or been sent and added.</source>
      <translation>你创建的课程，或收到后添加的课程。</translation>
    </message>
    <message>
      <source>Edit a copy</source>
      <translation>编辑副本</translation>
    </message>
    <message>
      <source>Add a lesson</source>
      <translation>添加课程</translation>
    </message>
    <message>
      <source>Replace your “{title}” with this version?</source>
      <translation>要用这个版本替换你的“{title}”吗？</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Share the lesson</source>
      <translation>分享课程</translation>
    </message>
    <message>
      <source>Saved as {path}.</source>
      <translation>已保存为 {path}。</translation>
    </message>
    <message>
      <source>Delete “{title}”, with its recordings? This cannot be undone.</source>
      <translation>要删除“{title}”及其录音吗？此操作无法撤销。</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
  </context>
  <context>
    <name>LevelMeter</name>
    <message>
      <source>Microphone level</source>
      <translation>麦克风音量</translation>
    </message>
  </context>
  <context>
    <name>MainWindow</name>
    <message>
      <source>Today</source>
      <translation>今天</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>Speaking</source>
      <translation>发音</translation>
    </message>
    <message>
      <source>Listening</source>
      <translation>听力</translation>
    </message>
    <message>
      <source>Scripts</source>
      <translation>文稿</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>镜子</translation>
    </message>
    <message>
      <source>Explore</source>
      <translation>探索</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Wizard panel</source>
      <translation>教师控制面板</translation>
    </message>
    <message>
      <source>Class…</source>
      <translation>班级…</translation>
    </message>
    <message>
      <source>Write a lesson…</source>
      <translation>编写课程…</translation>
    </message>
    <message>
      <source>Edit this lesson…</source>
      <translation>编辑本课…</translation>
    </message>
    <message>
      <source>Experiments…</source>
      <translation>实验…</translation>
    </message>
    <message>
      <source>Learner study…</source>
      <translation>学习者研究…</translation>
    </message>
    <message>
      <source>Export stimuli…</source>
      <translation>导出刺激材料…</translation>
    </message>
    <message>
      <source>Articulography lab…</source>
      <translation>发音运动实验室…</translation>
    </message>
    <message>
      <source>Move as a trained speaker…</source>
      <translation>使用已训练的说话人模型…</translation>
    </message>
    <message>
      <source>Explain the controls</source>
      <translation>讲解操作方法</translation>
    </message>
    <message>
      <source>Judge a sound file…</source>
      <translation>评测音频文件…</translation>
    </message>
    <message>
      <source>Placement check</source>
      <translation>水平测试</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>麦克风和扬声器…</translation>
    </message>
    <message>
      <source>For teachers</source>
      <translation>教师工具</translation>
    </message>
    <message>
      <source>For researchers</source>
      <translation>研究工具</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>My name, language and goal…</source>
      <translation>我的名字、语言和目标…</translation>
    </message>
    <message>
      <source>New learner…</source>
      <translation>新学习者…</translation>
    </message>
  </context>
  <context>
    <name>MasteryCard</name>
    <message>
      <source>A sound is mastered when you say it well on different days.</source>
      <translation>在不同的日子都读对，才算掌握。</translation>
    </message>
    <message>
      <source>Lessons done</source>
      <translation>已完成的课</translation>
    </message>
    <message>
      <source>Sounds mastered</source>
      <translation>已掌握的音</translation>
    </message>
    <message>
      <source>{count} of {total}</source>
      <translation>{count} / {total}</translation>
    </message>
    <message>
      <source>Not started</source>
      <translation>未开始</translation>
    </message>
    <message>
      <source>In practice</source>
      <translation>练习中</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>Mastered</source>
      <translation>已掌握</translation>
    </message>
  </context>
  <context>
    <name>MicrophoneTest</name>
    <message>
      <source>Record</source>
      <translation>录音</translation>
    </message>
    <message>
      <source>The microphone works. If you heard yourself, so does the sound.</source>
      <translation>麦克风正常。如果你听到了自己的声音，扬声器也正常。</translation>
    </message>
  </context>
  <context>
    <name>MirrorPage</name>
    <message>
      <source>The solid tongue is an estimate from your voice, not a measurement. The dashed line is the target.</source>
      <translation>实心舌头是根据你的声音估计的，并非实际测量。虚线是目标位置。</translation>
    </message>
    <message>
      <source>Start  (Space)</source>
      <translation>开始（空格键）</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>麦克风音量</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>镜子</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>音</translation>
    </message>
    <message>
      <source>Your target</source>
      <translation>目标音</translation>
    </message>
    <message>
      <source>Stop  (Space)</source>
      <translation>停止（空格键）</translation>
    </message>
    <message>
      <source>Press Start, then hold the sound /{phone}/ of “{word}”.</source>
      <translation>点击“开始”，然后持续发“{word}”中的 /{phone}/。</translation>
    </message>
    <message>
      <source>Hold the sound /{phone}/ of “{word}”.</source>
      <translation>持续发“{word}”中的 /{phone}/。</translation>
    </message>
    <message>
      <source>That sounds like neither. Try /{phone}/ as in “{word}”.</source>
      <translation>两个都不像。试试“{word}”中的 /{phone}/。</translation>
    </message>
    <message>
      <source>That sounds like “{word}”. Hold it!</source>
      <translation>听起来像“{word}”。保持住！</translation>
    </message>
    <message>
      <source>Add your voice, so that your throat buzzes.</source>
      <translation>加上嗓音，让喉咙振动。</translation>
    </message>
    <message>
      <source>Switch your voice off, and only hiss.</source>
      <translation>不要用嗓音，只发嘶嘶声。</translation>
    </message>
    <message>
      <source>That is between the two. Move towards the dashed line.</source>
      <translation>介于两者之间。向虚线靠近。</translation>
    </message>
    <message>
      <source>That sounds like “{other}”. Move towards the dashed line.</source>
      <translation>听起来像“{other}”。向虚线靠近。</translation>
    </message>
  </context>
  <context>
    <name>NavigationBar</name>
    <message>
      <source>Learner</source>
      <translation>学习者</translation>
    </message>
    <message>
      <source>More</source>
      <translation>更多</translation>
    </message>
    <message>
      <source>Learner: {name}</source>
      <translation>学习者：{name}</translation>
    </message>
  </context>
  <context>
    <name>NotificationController</name>
    <message>
      <source>Sound devices…</source>
      <translation>音频设备…</translation>
    </message>
    <message>
      <source>No microphone was found. You can still watch, and have a sound file judged.</source>
      <translation>未找到麦克风。你仍可以观看，并评测音频文件。</translation>
    </message>
    <message>
      <source>No speaker was found, so the head speaks in subtitles only.</source>
      <translation>未找到扬声器，因此只显示字幕。</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. You can still watch, and have a sound file judged.</source>
      <translation>未找到麦克风和扬声器。你仍可以观看，并评测音频文件。</translation>
    </message>
    <message>
      <source>Judge a file…</source>
      <translation>评测文件…</translation>
    </message>
    <message>
      <source>Downloading the tutor's voice and hearing. This happens once; you can start meanwhile.</source>
      <translation>正在下载语音和评测模型。仅需一次，你可以先开始。</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
  </context>
  <context>
    <name>OptionsBar</name>
    <message>
      <source>Bunched r (tongue tip down)</source>
      <translation>舌身隆起的 r（舌尖向下）</translation>
    </message>
  </context>
  <context>
    <name>PageRouter</name>
    <message>
      <source>Now say them</source>
      <translation>现在来读一读</translation>
    </message>
    <message>
      <source>Next: {activity}</source>
      <translation>下一步：{activity}</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>前往“今天”</translation>
    </message>
    <message>
      <source>The head moves as the speaker in “{name}”.</source>
      <translation>头像按“{name}”中的说话人运动。</translation>
    </message>
    <message>
      <source>Use the built-in speaker</source>
      <translation>使用内置说话人</translation>
    </message>
  </context>
  <context>
    <name>Pane</name>
    <message>
      <source>Play or pause (Space)</source>
      <translation>播放或暂停（空格键）</translation>
    </message>
    <message>
      <source>Previous sound (←)</source>
      <translation>上一个音（←）</translation>
    </message>
    <message>
      <source>Back a little (Shift+←)</source>
      <translation>后退一点（Shift+←）</translation>
    </message>
    <message>
      <source>Forward a little (Shift+→)</source>
      <translation>前进一点（Shift+→）</translation>
    </message>
    <message>
      <source>Next sound (→)</source>
      <translation>下一个音（→）</translation>
    </message>
  </context>
  <context>
    <name>PhoneChart</name>
    <message>
      <source>Vowels</source>
      <translation>元音</translation>
    </message>
    <message>
      <source>Consonants</source>
      <translation>辅音</translation>
    </message>
  </context>
  <context>
    <name>PitchPlot</name>
    <message>
      <source>Melody: your pitch and the tutor's</source>
      <translation>语调：你和示范的音高</translation>
    </message>
    <message>
      <source>Tutor</source>
      <translation>示范</translation>
    </message>
    <message>
      <source>You</source>
      <translation>你</translation>
    </message>
  </context>
  <context>
    <name>PlacementPage</name>
    <message>
      <source>Placement check</source>
      <translation>水平测试</translation>
    </message>
    <message>
      <source>Start the check</source>
      <translation>开始测试</translation>
    </message>
    <message>
      <source>Not now</source>
      <translation>以后再说</translation>
    </message>
    <message>
      <source>You will hear some words and pick them, then read a few aloud. It takes about four minutes.</source>
      <translation>先听单词并选择，再朗读几个单词。大约需要四分钟。</translation>
    </message>
    <message>
      <source>Find the sounds that you need most</source>
      <translation>找出你最需要练的音</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>音</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>听辨</translation>
    </message>
    <message>
      <source>Saying</source>
      <translation>发音</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>前往“今天”</translation>
    </message>
    <message>
      <source>Your daily practice starts with the sounds at the top.</source>
      <translation>每日练习将从最上面的音开始。</translation>
    </message>
    <message>
      <source>Nothing could be checked. These are your course's first lessons.</source>
      <translation>未能完成任何测试。以下是你课程的前几课。</translation>
    </message>
    <message>
      <source>The check found no weak sounds. Your course has further lessons to try.</source>
      <translation>没有发现薄弱的音。你的课程里还有更多内容。</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>良好</translation>
    </message>
    <message>
      <source>Needs practice</source>
      <translation>需要练习</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>未知</translation>
    </message>
  </context>
  <context>
    <name>ProductionPanel</name>
    <message>
      <source>Words said</source>
      <translation>已读单词</translation>
    </message>
    <message>
      <source>Press the space bar, and read this word aloud.</source>
      <translation>按空格键，然后读出这个词。</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>录音</translation>
    </message>
    <message>
      <source>Skip the speaking</source>
      <translation>跳过朗读</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>第 {number} 个，共 {total} 个</translation>
    </message>
  </context>
  <context>
    <name>ProgressPage</name>
    <message>
      <source>Review now</source>
      <translation>现在复习</translation>
    </message>
    <message>
      <source>Delete my data…</source>
      <translation>删除我的数据…</translation>
    </message>
    <message>
      <source>Export for my teacher…</source>
      <translation>导出给老师…</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Your sounds, charts and recordings will be here after your first lesson.</source>
      <translation>上完第一课后，这里会显示你练过的音、图表和录音。</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>音</translation>
    </message>
    <message>
      <source>Next review</source>
      <translation>下次复习</translation>
    </message>
    <message>
      <source>Practise</source>
      <translation>练习</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>听力练习</translation>
    </message>
    <message>
      <source>Other words</source>
      <translation>其他单词</translation>
    </message>
    <message>
      <source>Today</source>
      <translation>今天</translation>
    </message>
    <message>
      <source>Tomorrow</source>
      <translation>明天</translation>
    </message>
    <message>
      <source>All lessons</source>
      <translation>所有课程</translation>
    </message>
    <message>
      <source>Export progress</source>
      <translation>导出进度</translation>
    </message>
    <message>
      <source>Saved your results and recordings in {path}.</source>
      <translation>你的成绩和录音已保存到 {path}。</translation>
    </message>
    <message>
      <source>Delete “{name}”, with every result and recording? This cannot be undone.</source>
      <translation>要删除“{name}”及其所有成绩和录音吗？此操作无法撤销。</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
  </context>
  <context>
    <name>RecordButton</name>
    <message>
      <source>Microphone level</source>
      <translation>麦克风音量</translation>
    </message>
    <message>
      <source>Speak now…</source>
      <translation>请开始说…</translation>
    </message>
    <message>
      <source>Stop recording</source>
      <translation>停止录音</translation>
    </message>
  </context>
  <context>
    <name>Recorder</name>
    <message>
      <source>The microphone stopped working; was it unplugged?</source>
      <translation>麦克风停止工作了，是不是被拔掉了？</translation>
    </message>
  </context>
  <context>
    <name>RecordingComparison</name>
    <message>
      <source>Once you have said a word twice, you can hear your first try beside your latest.</source>
      <translation>同一个词读过两次后，就能对比第一次和最近一次的录音。</translation>
    </message>
    <message>
      <source>First try</source>
      <translation>第一次</translation>
    </message>
    <message>
      <source>Latest</source>
      <translation>最近一次</translation>
    </message>
    <message>
      <source>Then and now</source>
      <translation>前后对比</translation>
    </message>
  </context>
  <context>
    <name>RecordingList</name>
    <message>
      <source>Your recordings</source>
      <translation>你的录音</translation>
    </message>
    <message>
      <source>When</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>单词</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Play mine</source>
      <translation>听我的</translation>
    </message>
    <message>
      <source>Hear the tutor</source>
      <translation>听示范</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>正确</translation>
    </message>
    <message>
      <source>Not yet</source>
      <translation>还不对</translation>
    </message>
    <message>
      <source>Not judged</source>
      <translation>未评测</translation>
    </message>
    <message>
      <source>Not yet: heard /{phone}/</source>
      <translation>还不对：听到 /{phone}/</translation>
    </message>
  </context>
  <context>
    <name>ScriptEditor</name>
    <message>
      <source>Title (optional)</source>
      <translation>标题（可选）</translation>
    </message>
    <message>
      <source>Language of the text</source>
      <translation>文本的语言</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>美式英语</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>英式英语</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>瑞典语</translation>
    </message>
    <message>
      <source>Paste a talk, a dialogue or any text that you want to say well.</source>
      <translation>粘贴演讲稿、对话或任何你想读好的文字。</translation>
    </message>
    <message>
      <source>Text of the script</source>
      <translation>文稿内容</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>{count} of {limit} characters</source>
      <translation>{count} / {limit} 个字符</translation>
    </message>
  </context>
  <context>
    <name>ScriptsPage</name>
    <message>
      <source>New script</source>
      <translation>新文稿</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>编辑</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Practise from this sentence</source>
      <translation>从这句开始练习</translation>
    </message>
    <message>
      <source>Your scripts</source>
      <translation>你的文稿</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>Best score</source>
      <translation>最高分</translation>
    </message>
    <message>
      <source>Weak words, which come back in your daily review: {words}</source>
      <translation>这些薄弱的词会在每日复习中出现：{words}</translation>
    </message>
    <message>
      <source>Words that you find hard will come back in your daily review.</source>
      <translation>你觉得难的词会在每日复习中再次出现。</translation>
    </message>
    <message>
      <source>Delete “{title}”? Your recordings and scores are kept.</source>
      <translation>要删除“{title}”吗？你的录音和分数会保留。</translation>
    </message>
  </context>
  <context>
    <name>SentenceView</name>
    <message>
      <source>Read it as {reading}</source>
      <translation>读作 {reading}</translation>
    </message>
    <message>
      <source>Practise it</source>
      <translation>练这个词</translation>
    </message>
    <message>
      <source>Score: {score}</source>
      <translation>得分：{score}</translation>
    </message>
    <message>
      <source>Your best: {score}</source>
      <translation>你的最高分：{score}</translation>
    </message>
    <message>
      <source>Previous best: {score}</source>
      <translation>之前的最高分：{score}</translation>
    </message>
    <message>
      <source>Click a word to hear it. Say slanted words lightly. An arc joins two words.</source>
      <translation>点击单词可听发音。斜体词要轻读，弧线表示连读。</translation>
    </message>
    <message>
      <source>{word} /{ipa}/: say it lightly.</source>
      <translation>{word} /{ipa}/：轻读。</translation>
    </message>
    <message>
      <source>{word}: good ({score}).</source>
      <translation>{word}：很好（{score}）。</translation>
    </message>
    <message>
      <source>{word}: understood, with an accent ({score}).</source>
      <translation>{word}：能听懂，略有口音（{score}）。</translation>
    </message>
    <message>
      <source>{word}: needs practice ({score}).</source>
      <translation>{word}：需要练习（{score}）。</translation>
    </message>
    <message>
      <source>{word}: stress it as {stress} ({score}).</source>
      <translation>{word}：重音应为 {stress}（{score}）。</translation>
    </message>
    <message>
      <source>{word}: I did not hear it.</source>
      <translation>{word}：我没有听到。</translation>
    </message>
    <message>
      <source>Weak sounds: {sounds}</source>
      <translation>薄弱的音：{sounds}</translation>
    </message>
    <message>
      <source>rises ↗</source>
      <translation>升调 ↗</translation>
    </message>
    <message>
      <source>falls ↘</source>
      <translation>降调 ↘</translation>
    </message>
    <message>
      <source>stays level →</source>
      <translation>平调 →</translation>
    </message>
    <message>
      <source>unclear</source>
      <translation>不明确</translation>
    </message>
    <message>
      <source>You: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>你：每秒 {rate} 个音节 · 停顿：{pauses} · 句尾：{ending}</translation>
    </message>
    <message>
      <source>Tutor: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>示范：每秒 {rate} 个音节 · 停顿：{pauses} · 句尾：{ending}</translation>
    </message>
  </context>
  <context>
    <name>ShortcutButton</name>
    <message>
      <source>Key {key}</source>
      <translation>按键 {key}</translation>
    </message>
  </context>
  <context>
    <name>Skill</name>
    <message>
      <source>Saying</source>
      <translation>发音</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>听辨</translation>
    </message>
  </context>
  <context>
    <name>StatusBar</name>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
  </context>
  <context>
    <name>StudyLessonWindow</name>
    <message>
      <source>Microphone and speaker…</source>
      <translation>麦克风和扬声器…</translation>
    </message>
  </context>
  <context>
    <name>SubtitleBar</name>
    <message>
      <source>Next word (Page Down)</source>
      <translation>下一个词（Page Down）</translation>
    </message>
  </context>
  <context>
    <name>Theme</name>
    <message>
      <source>As the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
  </context>
  <context>
    <name>Timeline</name>
    <message>
      <source>Timeline</source>
      <translation>时间轴</translation>
    </message>
  </context>
  <context>
    <name>TodayPage</name>
    <message>
      <source>Days practised</source>
      <translation>练习天数</translation>
    </message>
    <message>
      <source>Start today's practice</source>
      <translation>开始今天的练习</translation>
    </message>
    <message>
      <source>Find the sounds that I need most</source>
      <translation>找出我最需要练的音</translation>
    </message>
    <message>
      <source>Hello, {name}</source>
      <translation>你好，{name}</translation>
    </message>
    <message>
      <source>About {count} minutes</source>
      <translation>大约 {count} 分钟</translation>
    </message>
    <message>
      <source>You are done for today. See you tomorrow!</source>
      <translation>今天的练习完成了。明天见！</translation>
    </message>
    <message>
      <source>One more lesson</source>
      <translation>再学一课</translation>
    </message>
  </context>
  <context>
    <name>View</name>
    <message>
      <source>Face</source>
      <translation>面部</translation>
    </message>
    <message>
      <source>Transparent</source>
      <translation>透明</translation>
    </message>
    <message>
      <source>Cut-away</source>
      <translation>剖视</translation>
    </message>
    <message>
      <source>Section</source>
      <translation>剖面</translation>
    </message>
    <message>
      <source>Palate</source>
      <translation>上腭</translation>
    </message>
  </context>
  <context>
    <name>WordCard</name>
    <message>
      <source>The word's picture</source>
      <translation>单词的图片</translation>
    </message>
    <message>
      <source>Pronunciation, in IPA or ARPAbet</source>
      <translation>发音（国际音标或 ARPAbet）</translation>
    </message>
    <message>
      <source>Change the pronunciation</source>
      <translation>修改发音</translation>
    </message>
    <message>
      <source>IPA, or ARPAbet such as /TH IH NG/. Empty restores the usual sounds.</source>
      <translation>国际音标或 ARPAbet，如 /TH IH NG/。留空则恢复通常的发音。</translation>
    </message>
    <message>
      <source>Pronounced {ipa}</source>
      <translation>读作 {ipa}</translation>
    </message>
    <message>
      <source>This was said.</source>
      <translation>读的是这个词。</translation>
    </message>
    <message>
      <source>This was not said.</source>
      <translation>读的不是这个词。</translation>
    </message>
  </context>
  <context>
    <name>WordList</name>
    <message>
      <source>Words done</source>
      <translation>已完成的单词</translation>
    </message>
    <message>
      <source>The lesson's words</source>
      <translation>本课单词</translation>
    </message>
    <message>
      <source>not done</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>comes back</source>
      <translation>稍后再练</translation>
    </message>
    <message>
      <source>right</source>
      <translation>正确</translation>
    </message>
    <message>
      <source>to come back to</source>
      <translation>需要再练</translation>
    </message>
    <message>
      <source>practised</source>
      <translation>已练习</translation>
    </message>
  </context>
  <context>
    <name>_ActivityButton</name>
    <message>
      <source>Nothing is due</source>
      <translation>没有需要复习的内容</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>已完成</translation>
    </message>
  </context>
  <context>
    <name>_Notification</name>
    <message>
      <source>Download</source>
      <translation>下载</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭</translation>
    </message>
  </context>
  <context>
    <name>_PhoneButton</name>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{word} 中的 {phone}</translation>
    </message>
  </context>
</TS>
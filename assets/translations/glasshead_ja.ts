<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="ja">
  <context>
    <name>AccuracyChart</name>
    <message>
      <source>Right answers, day by day</source>
      <translation>日ごとの正答率</translation>
    </message>
    <message>
      <source>{skill}: {first}% right on the first day, {latest}% on the latest.</source>
      <translation>{skill}：初日の正答率は {first}%、最新は {latest}%。</translation>
    </message>
    <message>
      <source>No answers to chart yet.</source>
      <translation>表示できる記録はまだありません。</translation>
    </message>
  </context>
  <context>
    <name>Activity</name>
    <message>
      <source>Listening review</source>
      <translation>聞き取りの復習</translation>
    </message>
    <message>
      <source>Speaking review</source>
      <translation>発音の復習</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>新しいレッスン</translation>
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
      <translation>マイクとスピーカー</translation>
    </message>
    <message>
      <source>Microphone</source>
      <translation>マイク</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>スピーカー</translation>
    </message>
    <message>
      <source>Teacher’s headphones</source>
      <translation>教師のヘッドホン</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>テスト</translation>
    </message>
    <message>
      <source>Test: {device}</source>
      <translation>テスト：{device}</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>マイクの音量</translation>
    </message>
    <message>
      <source>Speaker delay</source>
      <translation>音の遅れ</translation>
    </message>
    <message>
      <source>Raise it if the lips move before you hear them; Bluetooth needs about 200.</source>
      <translation>唇が音より先に動く場合は増やしてください。Bluetooth では約 200 です。</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>再検索</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>キャンセル</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Looking for sound devices…</source>
      <translation>音声デバイスを検索中…</translation>
    </message>
    <message>
      <source>Say a word. You will hear it back.</source>
      <translation>何か言ってください。そのあと再生します。</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. Plug one in, then choose Look again.</source>
      <translation>マイクもスピーカーも見つかりません。接続して「再検索」を押してください。</translation>
    </message>
    <message>
      <source>No microphone was found. Plug one in, then choose Look again.</source>
      <translation>マイクが見つかりません。接続して「再検索」を押してください。</translation>
    </message>
    <message>
      <source>No speaker was found. Plug one in, then choose Look again.</source>
      <translation>スピーカーが見つかりません。接続して「再検索」を押してください。</translation>
    </message>
    <message>
      <source>Test each device before a lesson.</source>
      <translation>レッスンの前に各デバイスをテストしてください。</translation>
    </message>
    <message>
      <source>Same as the speaker</source>
      <translation>スピーカーと同じ</translation>
    </message>
    <message>
      <source>System default</source>
      <translation>システムの既定</translation>
    </message>
    <message>
      <source>{device} (not connected)</source>
      <translation>{device}（未接続）</translation>
    </message>
    <message>
      <source>The microphone works. This is what it heard.</source>
      <translation>マイクは正常です。録音された音を再生します。</translation>
    </message>
  </context>
  <context>
    <name>Devices</name>
    <message>
      <source>No microphone was found.</source>
      <translation>マイクが見つかりません。</translation>
    </message>
    <message>
      <source>No speaker was found.</source>
      <translation>スピーカーが見つかりません。</translation>
    </message>
    <message>
      <source>The microphone gives only silence. Check that it is unmuted and that Glasshead may use it.</source>
      <translation>マイクが無音です。ミュートされていないか、Glasshead に使用が許可されているか確認してください。</translation>
    </message>
    <message>
      <source>No speech was heard. Move closer, or choose another microphone.</source>
      <translation>声が聞こえませんでした。近づくか、別のマイクを選んでください。</translation>
    </message>
  </context>
  <context>
    <name>DrillPage</name>
    <message>
      <source>Pairs that you mixed up</source>
      <translation>間違えたペア</translation>
    </message>
    <message>
      <source>Listen again</source>
      <translation>もう一度練習</translation>
    </message>
    <message>
      <source>A listening drill needs pairs of words, and this lesson has none.</source>
      <translation>聞き取り練習には単語のペアが必要ですが、このレッスンにはありません。</translation>
    </message>
    <message>
      <source>{correct} of {total} right</source>
      <translation>{total} 問中 {correct} 問正解</translation>
    </message>
    <message>
      <source>You hear the difference well.</source>
      <translation>違いをよく聞き取れています。</translation>
    </message>
    <message>
      <source>These sounds take time. They will come back tomorrow.</source>
      <translation>この音には時間がかかります。明日また練習しましょう。</translation>
    </message>
    <message>
      <source>No words were heard.</source>
      <translation>再生された単語はありません。</translation>
    </message>
  </context>
  <context>
    <name>ExplorePage</name>
    <message>
      <source>Word or sentence</source>
      <translation>単語または文</translation>
    </message>
    <message>
      <source>Compare with</source>
      <translation>比べる単語</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>アメリカ英語</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>イギリス英語</translation>
    </message>
    <message>
      <source>French</source>
      <translation>フランス語</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>スウェーデン語</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>言語</translation>
    </message>
    <message>
      <source>View</source>
      <translation>表示</translation>
    </message>
    <message>
      <source>Normal speed</source>
      <translation>通常の速さ</translation>
    </message>
    <message>
      <source>Half speed</source>
      <translation>1/2 の速さ</translation>
    </message>
    <message>
      <source>Quarter speed</source>
      <translation>1/4 の速さ</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>速さ</translation>
    </message>
    <message>
      <source>Loop</source>
      <translation>繰り返す</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>表示</translation>
    </message>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{word} の {phone}</translation>
    </message>
    <message>
      <source>The voice could not be downloaded, so the head only mouths the words.</source>
      <translation>音声をダウンロードできなかったため、口の動きだけを表示します。</translation>
    </message>
    <message>
      <source>Click a sound to hear it alone and in its word. Drag a waveform to move through it.</source>
      <translation>音をクリックすると、単独と単語の中の両方で聞けます。波形をドラッグすると位置を動かせます。</translation>
    </message>
  </context>
  <context>
    <name>FirstStartPage</name>
    <message>
      <source>Continue</source>
      <translation>続ける</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>キャンセル</translation>
    </message>
    <message>
      <source>Your recordings stay on this computer. The translations are model-written, and may have mistakes.</source>
      <translation>録音はこのコンピューターの外に出ません。翻訳は AI モデルによるもので、誤りがある場合があります。</translation>
    </message>
    <message>
      <source>Your first language</source>
      <translation>母語</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>名前</translation>
    </message>
    <message>
      <source>Your goal</source>
      <translation>目標</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>マイクとスピーカー…</translation>
    </message>
    <message>
      <source>Test your microphone</source>
      <translation>マイクのテスト</translation>
    </message>
    <message>
      <source>Put on a headset if you have one. Press Record, and say this word.</source>
      <translation>ヘッドセットがあれば着けてください。「録音」を押して、この単語を言いましょう。</translation>
    </message>
    <message>
      <source>Welcome to Glasshead</source>
      <translation>Glasshead へようこそ</translation>
    </message>
    <message>
      <source>About you</source>
      <translation>あなたについて</translation>
    </message>
    <message>
      <source>Be understood in English</source>
      <translation>通じる英語を話す</translation>
    </message>
    <message>
      <source>Type your name, or a nickname.</source>
      <translation>名前かニックネームを入力してください。</translation>
    </message>
    <message>
      <source>Skip the test</source>
      <translation>テストをスキップ</translation>
    </message>
  </context>
  <context>
    <name>Gauge</name>
    <message>
      <source>Between the two sounds</source>
      <translation>2 つの音の間の位置</translation>
    </message>
  </context>
  <context>
    <name>HeadPanel</name>
    <message>
      <source>The talking head</source>
      <translation>話す頭部モデル</translation>
    </message>
    <message>
      <source>View and cues</source>
      <translation>表示とヒント</translation>
    </message>
    <message>
      <source>Voicing</source>
      <translation>声帯の振動</translation>
    </message>
    <message>
      <source>Air</source>
      <translation>息</translation>
    </message>
    <message>
      <source>Place of the sound</source>
      <translation>音を作る位置</translation>
    </message>
    <message>
      <source>Names of the parts</source>
      <translation>各部の名前</translation>
    </message>
    <message>
      <source>Lips</source>
      <translation>唇</translation>
    </message>
    <message>
      <source>Palate contact</source>
      <translation>口蓋との接触</translation>
    </message>
    <message>
      <source>Cross-section</source>
      <translation>横断面</translation>
    </message>
    <message>
      <source>Vocal folds</source>
      <translation>声帯</translation>
    </message>
    <message>
      <source>Automatic view</source>
      <translation>自動表示</translation>
    </message>
    <message>
      <source>Straighten the head</source>
      <translation>頭の向きを戻す</translation>
    </message>
  </context>
  <context>
    <name>IdentificationPanel</name>
    <message>
      <source>Listening drill</source>
      <translation>聞き取り練習</translation>
    </message>
    <message>
      <source>Words heard</source>
      <translation>聞いた単語</translation>
    </message>
    <message>
      <source>Hear it again  (R)</source>
      <translation>もう一度聞く（R）</translation>
    </message>
    <message>
      <source>Next  (Enter)</source>
      <translation>次へ（Enter）</translation>
    </message>
    <message>
      <source>One moment…</source>
      <translation>少々お待ちください…</translation>
    </message>
    <message>
      <source>Downloading the voice, once only: {percent}%</source>
      <translation>音声をダウンロード中（初回のみ）：{percent}%</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>{number} / {total} 語目</translation>
    </message>
    <message>
      <source>Which one did you hear? Press 1 or 2.</source>
      <translation>どちらに聞こえましたか？ 1 か 2 を押してください。</translation>
    </message>
    <message>
      <source>The head shows the word once you have picked.</source>
      <translation>選ぶと口の動きが表示されます。</translation>
    </message>
    <message>
      <source>Right: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>正解、「{word}」でした。1 か 2 で聞き比べられます。</translation>
    </message>
    <message>
      <source>Not this time: it was “{word}”. Press 1 or 2 to compare.</source>
      <translation>残念、「{word}」でした。1 か 2 で聞き比べられます。</translation>
    </message>
    <message>
      <source>From “{other}”, dashed, to “{word}”.</source>
      <translation>「{other}」（点線）から「{word}」へ。</translation>
    </message>
  </context>
  <context>
    <name>LessonController</name>
    <message>
      <source>{error} You can still practise.</source>
      <translation>{error} 練習は続けられます。</translation>
    </message>
    <message>
      <source>That is too long to say at once; the limit is {limit} characters.</source>
      <translation>一度に言うには長すぎます。上限は {limit} 文字です。</translation>
    </message>
  </context>
  <context>
    <name>LessonPage</name>
    <message>
      <source>Sound files</source>
      <translation>音声ファイル</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>すべてのファイル</translation>
    </message>
    <message>
      <source>Judge a recording of this word</source>
      <translation>この単語の録音を判定</translation>
    </message>
  </context>
  <context>
    <name>LessonsPage</name>
    <message>
      <source>Search</source>
      <translation>検索</translation>
    </message>
    <message>
      <source>Find a word, a sound or a title</source>
      <translation>単語・音・タイトルを検索</translation>
    </message>
    <message>
      <source>Courses</source>
      <translation>コース</translation>
    </message>
    <message>
      <source>My lessons</source>
      <translation>自分のレッスン</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>新しいレッスン</translation>
    </message>
    <message>
      <source>Add a file…</source>
      <translation>ファイルを追加…</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>レッスン</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>レッスン</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>単語</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>編集</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>削除…</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>聞き取り練習</translation>
    </message>
    <message>
      <source>Share…</source>
      <translation>共有…</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>開始</translation>
    </message>
    <message>
      <source>Found in all courses.</source>
      <translation>すべてのコースの検索結果です。</translation>
    </message>
    <message>
      <source>No lesson has that word, sound or title.</source>
      <translation>その単語・音・タイトルのレッスンはありません。</translation>
    </message>
    <message>
      <source>Lessons that you have made, or been sent and added.</source>
      <translation>自分で作ったレッスンと、受け取って追加したレッスンです。</translation>
    </message>
    <message>
      <source>Edit a copy</source>
      <translation>コピーを編集</translation>
    </message>
    <message>
      <source>Add a lesson</source>
      <translation>レッスンを追加</translation>
    </message>
    <message>
      <source>Replace your “{title}” with this version?</source>
      <translation>「{title}」をこの版に置き換えますか？</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>置き換える</translation>
    </message>
    <message>
      <source>Share the lesson</source>
      <translation>レッスンを共有</translation>
    </message>
    <message>
      <source>Saved as {path}.</source>
      <translation>{path} に保存しました。</translation>
    </message>
    <message>
      <source>Delete “{title}”, with its recordings? This cannot be undone.</source>
      <translation>「{title}」を録音ごと削除しますか？元に戻せません。</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>削除</translation>
    </message>
  </context>
  <context>
    <name>LevelMeter</name>
    <message>
      <source>Microphone level</source>
      <translation>マイクの音量</translation>
    </message>
  </context>
  <context>
    <name>MainWindow</name>
    <message>
      <source>Today</source>
      <translation>今日</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>レッスン</translation>
    </message>
    <message>
      <source>Speaking</source>
      <translation>発音</translation>
    </message>
    <message>
      <source>Listening</source>
      <translation>聞き取り</translation>
    </message>
    <message>
      <source>Scripts</source>
      <translation>原稿</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>ミラー</translation>
    </message>
    <message>
      <source>Explore</source>
      <translation>観察</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>記録</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>言語</translation>
    </message>
    <message>
      <source>Wizard panel</source>
      <translation>教師用パネル</translation>
    </message>
    <message>
      <source>Class…</source>
      <translation>クラス…</translation>
    </message>
    <message>
      <source>Write a lesson…</source>
      <translation>レッスンを作成…</translation>
    </message>
    <message>
      <source>Edit this lesson…</source>
      <translation>このレッスンを編集…</translation>
    </message>
    <message>
      <source>Experiments…</source>
      <translation>実験…</translation>
    </message>
    <message>
      <source>Learner study…</source>
      <translation>学習者の分析…</translation>
    </message>
    <message>
      <source>Export stimuli…</source>
      <translation>刺激を書き出す…</translation>
    </message>
    <message>
      <source>Articulography lab…</source>
      <translation>調音計測ラボ…</translation>
    </message>
    <message>
      <source>Move as a trained speaker…</source>
      <translation>学習済みの話者を使う…</translation>
    </message>
    <message>
      <source>Explain the controls</source>
      <translation>操作の説明</translation>
    </message>
    <message>
      <source>Judge a sound file…</source>
      <translation>音声ファイルを判定…</translation>
    </message>
    <message>
      <source>Placement check</source>
      <translation>レベルチェック</translation>
    </message>
    <message>
      <source>Microphone and speaker…</source>
      <translation>マイクとスピーカー…</translation>
    </message>
    <message>
      <source>For teachers</source>
      <translation>教師向け</translation>
    </message>
    <message>
      <source>For researchers</source>
      <translation>研究者向け</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>終了</translation>
    </message>
    <message>
      <source>My name, language and goal…</source>
      <translation>名前・言語・目標…</translation>
    </message>
    <message>
      <source>New learner…</source>
      <translation>新しい学習者…</translation>
    </message>
  </context>
  <context>
    <name>MasteryCard</name>
    <message>
      <source>A sound is mastered when you say it well on different days.</source>
      <translation>別の日にも正しく言えたら、身についた音になります。</translation>
    </message>
    <message>
      <source>Lessons done</source>
      <translation>終わったレッスン</translation>
    </message>
    <message>
      <source>Sounds mastered</source>
      <translation>身についた音</translation>
    </message>
    <message>
      <source>{count} of {total}</source>
      <translation>{count} / {total}</translation>
    </message>
    <message>
      <source>Not started</source>
      <translation>未開始</translation>
    </message>
    <message>
      <source>In practice</source>
      <translation>練習中</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>完了</translation>
    </message>
    <message>
      <source>Mastered</source>
      <translation>習得済み</translation>
    </message>
  </context>
  <context>
    <name>MicrophoneTest</name>
    <message>
      <source>Record</source>
      <translation>録音</translation>
    </message>
    <message>
      <source>The microphone works. If you heard yourself, so does the sound.</source>
      <translation>マイクは正常です。自分の声が聞こえたら、音も正常です。</translation>
    </message>
  </context>
  <context>
    <name>MirrorPage</name>
    <message>
      <source>The solid tongue is an estimate from your voice, not a measurement. The dashed line is the target.</source>
      <translation>舌の形は声からの推定で、測定値ではありません。点線が目標です。</translation>
    </message>
    <message>
      <source>Start  (Space)</source>
      <translation>開始（スペース）</translation>
    </message>
    <message>
      <source>Microphone level</source>
      <translation>マイクの音量</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>ミラー</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>音</translation>
    </message>
    <message>
      <source>Your target</source>
      <translation>目標の音</translation>
    </message>
    <message>
      <source>Stop  (Space)</source>
      <translation>停止（スペース）</translation>
    </message>
    <message>
      <source>Press Start, then hold the sound /{phone}/ of “{word}”.</source>
      <translation>「開始」を押して、「{word}」の /{phone}/ を伸ばしてください。</translation>
    </message>
    <message>
      <source>Hold the sound /{phone}/ of “{word}”.</source>
      <translation>「{word}」の /{phone}/ を伸ばしてください。</translation>
    </message>
    <message>
      <source>That sounds like neither. Try /{phone}/ as in “{word}”.</source>
      <translation>どちらにも聞こえません。「{word}」の /{phone}/ を試しましょう。</translation>
    </message>
    <message>
      <source>That sounds like “{word}”. Hold it!</source>
      <translation>「{word}」の音です。そのまま！</translation>
    </message>
    <message>
      <source>Add your voice, so that your throat buzzes.</source>
      <translation>声を出して、のどを震わせましょう。</translation>
    </message>
    <message>
      <source>Switch your voice off, and only hiss.</source>
      <translation>声を止めて、息の音だけにしましょう。</translation>
    </message>
    <message>
      <source>That is between the two. Move towards the dashed line.</source>
      <translation>2 つの中間です。点線に近づけましょう。</translation>
    </message>
    <message>
      <source>That sounds like “{other}”. Move towards the dashed line.</source>
      <translation>「{other}」の音に聞こえます。点線に近づけましょう。</translation>
    </message>
  </context>
  <context>
    <name>NavigationBar</name>
    <message>
      <source>Learner</source>
      <translation>学習者</translation>
    </message>
    <message>
      <source>More</source>
      <translation>その他</translation>
    </message>
    <message>
      <source>Learner: {name}</source>
      <translation>学習者：{name}</translation>
    </message>
  </context>
  <context>
    <name>NotificationController</name>
    <message>
      <source>Sound devices…</source>
      <translation>音声デバイス…</translation>
    </message>
    <message>
      <source>No microphone was found. You can still watch, and have a sound file judged.</source>
      <translation>マイクが見つかりません。見ることと、音声ファイルの判定はできます。</translation>
    </message>
    <message>
      <source>No speaker was found, so the head speaks in subtitles only.</source>
      <translation>スピーカーが見つからないため、字幕だけを表示します。</translation>
    </message>
    <message>
      <source>No microphone or speaker was found. You can still watch, and have a sound file judged.</source>
      <translation>マイクもスピーカーも見つかりません。見ることと、音声ファイルの判定はできます。</translation>
    </message>
    <message>
      <source>Judge a file…</source>
      <translation>ファイルを判定…</translation>
    </message>
    <message>
      <source>Downloading the tutor's voice and hearing. This happens once; you can start meanwhile.</source>
      <translation>音声と判定モデルをダウンロード中です。初回のみで、先に始められます。</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>再試行</translation>
    </message>
  </context>
  <context>
    <name>OptionsBar</name>
    <message>
      <source>Bunched r (tongue tip down)</source>
      <translation>もり上がり舌の r（舌先は下）</translation>
    </message>
  </context>
  <context>
    <name>PageRouter</name>
    <message>
      <source>Now say them</source>
      <translation>次は発音しましょう</translation>
    </message>
    <message>
      <source>Next: {activity}</source>
      <translation>次へ：{activity}</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>「今日」へ</translation>
    </message>
    <message>
      <source>The head moves as the speaker in “{name}”.</source>
      <translation>「{name}」の話者の動きを使っています。</translation>
    </message>
    <message>
      <source>Use the built-in speaker</source>
      <translation>内蔵の話者を使う</translation>
    </message>
  </context>
  <context>
    <name>Pane</name>
    <message>
      <source>Play or pause (Space)</source>
      <translation>再生・一時停止（スペース）</translation>
    </message>
    <message>
      <source>Previous sound (←)</source>
      <translation>前の音（←）</translation>
    </message>
    <message>
      <source>Back a little (Shift+←)</source>
      <translation>少し戻る（Shift+←）</translation>
    </message>
    <message>
      <source>Forward a little (Shift+→)</source>
      <translation>少し進む（Shift+→）</translation>
    </message>
    <message>
      <source>Next sound (→)</source>
      <translation>次の音（→）</translation>
    </message>
  </context>
  <context>
    <name>PhoneChart</name>
    <message>
      <source>Vowels</source>
      <translation>母音</translation>
    </message>
    <message>
      <source>Consonants</source>
      <translation>子音</translation>
    </message>
  </context>
  <context>
    <name>PitchPlot</name>
    <message>
      <source>Melody: your pitch and the tutor's</source>
      <translation>抑揚：あなたとお手本の声の高さ</translation>
    </message>
    <message>
      <source>Tutor</source>
      <translation>お手本</translation>
    </message>
    <message>
      <source>You</source>
      <translation>あなた</translation>
    </message>
  </context>
  <context>
    <name>PlacementPage</name>
    <message>
      <source>Placement check</source>
      <translation>レベルチェック</translation>
    </message>
    <message>
      <source>Start the check</source>
      <translation>チェックを始める</translation>
    </message>
    <message>
      <source>Not now</source>
      <translation>あとで</translation>
    </message>
    <message>
      <source>You will hear some words and pick them, then read a few aloud. It takes about four minutes.</source>
      <translation>単語を聞いて選び、そのあといくつか声に出して読みます。4 分ほどかかります。</translation>
    </message>
    <message>
      <source>Find the sounds that you need most</source>
      <translation>いちばん練習が必要な音を見つけましょう</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>音</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>聞き取り</translation>
    </message>
    <message>
      <source>Saying</source>
      <translation>発音</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>結果</translation>
    </message>
    <message>
      <source>Go to Today</source>
      <translation>「今日」へ</translation>
    </message>
    <message>
      <source>Your daily practice starts with the sounds at the top.</source>
      <translation>毎日の練習は、上にある音から始まります。</translation>
    </message>
    <message>
      <source>Nothing could be checked. These are your course's first lessons.</source>
      <translation>チェックできませんでした。これがコースの最初のレッスンです。</translation>
    </message>
    <message>
      <source>The check found no weak sounds. Your course has further lessons to try.</source>
      <translation>苦手な音は見つかりませんでした。コースにはほかのレッスンもあります。</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>良い</translation>
    </message>
    <message>
      <source>Needs practice</source>
      <translation>要練習</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>不明</translation>
    </message>
  </context>
  <context>
    <name>ProductionPanel</name>
    <message>
      <source>Words said</source>
      <translation>言った単語</translation>
    </message>
    <message>
      <source>Press the space bar, and read this word aloud.</source>
      <translation>スペースキーを押して、この単語を読んでください。</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>録音</translation>
    </message>
    <message>
      <source>Skip the speaking</source>
      <translation>発音をスキップ</translation>
    </message>
    <message>
      <source>Word {number} of {total}</source>
      <translation>{number} / {total} 語目</translation>
    </message>
  </context>
  <context>
    <name>ProgressPage</name>
    <message>
      <source>Review now</source>
      <translation>今すぐ復習</translation>
    </message>
    <message>
      <source>Delete my data…</source>
      <translation>データを削除…</translation>
    </message>
    <message>
      <source>Export for my teacher…</source>
      <translation>先生用に書き出す…</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>記録</translation>
    </message>
    <message>
      <source>Your sounds, charts and recordings will be here after your first lesson.</source>
      <translation>最初のレッスンのあと、ここに音・グラフ・録音が表示されます。</translation>
    </message>
    <message>
      <source>Sounds</source>
      <translation>音</translation>
    </message>
    <message>
      <source>Next review</source>
      <translation>次の復習</translation>
    </message>
    <message>
      <source>Practise</source>
      <translation>練習</translation>
    </message>
    <message>
      <source>Listening drill</source>
      <translation>聞き取り練習</translation>
    </message>
    <message>
      <source>Other words</source>
      <translation>その他の単語</translation>
    </message>
    <message>
      <source>Today</source>
      <translation>今日</translation>
    </message>
    <message>
      <source>Tomorrow</source>
      <translation>明日</translation>
    </message>
    <message>
      <source>All lessons</source>
      <translation>すべてのレッスン</translation>
    </message>
    <message>
      <source>Export progress</source>
      <translation>記録を書き出す</translation>
    </message>
    <message>
      <source>Saved your results and recordings in {path}.</source>
      <translation>結果と録音を {path} に保存しました。</translation>
    </message>
    <message>
      <source>Delete “{name}”, with every result and recording? This cannot be undone.</source>
      <translation>「{name}」をすべての結果と録音ごと削除しますか？元に戻せません。</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>削除</translation>
    </message>
  </context>
  <context>
    <name>RecordButton</name>
    <message>
      <source>Microphone level</source>
      <translation>マイクの音量</translation>
    </message>
    <message>
      <source>Speak now…</source>
      <translation>話してください…</translation>
    </message>
    <message>
      <source>Stop recording</source>
      <translation>録音を停止</translation>
    </message>
  </context>
  <context>
    <name>Recorder</name>
    <message>
      <source>The microphone stopped working; was it unplugged?</source>
      <translation>マイクが止まりました。抜けていませんか？</translation>
    </message>
  </context>
  <context>
    <name>RecordingComparison</name>
    <message>
      <source>Once you have said a word twice, you can hear your first try beside your latest.</source>
      <translation>同じ単語を 2 回言うと、最初と最新の録音を聞き比べられます。</translation>
    </message>
    <message>
      <source>First try</source>
      <translation>最初</translation>
    </message>
    <message>
      <source>Latest</source>
      <translation>最新</translation>
    </message>
    <message>
      <source>Then and now</source>
      <translation>最初と今</translation>
    </message>
  </context>
  <context>
    <name>RecordingList</name>
    <message>
      <source>Your recordings</source>
      <translation>あなたの録音</translation>
    </message>
    <message>
      <source>When</source>
      <translation>日時</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>単語</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>結果</translation>
    </message>
    <message>
      <source>Play mine</source>
      <translation>自分の声を聞く</translation>
    </message>
    <message>
      <source>Hear the tutor</source>
      <translation>お手本を聞く</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>正解</translation>
    </message>
    <message>
      <source>Not yet</source>
      <translation>もう少し</translation>
    </message>
    <message>
      <source>Not judged</source>
      <translation>未判定</translation>
    </message>
    <message>
      <source>Not yet: heard /{phone}/</source>
      <translation>もう少し：/{phone}/ に聞こえました</translation>
    </message>
  </context>
  <context>
    <name>ScriptEditor</name>
    <message>
      <source>Title (optional)</source>
      <translation>タイトル（任意）</translation>
    </message>
    <message>
      <source>Language of the text</source>
      <translation>文章の言語</translation>
    </message>
    <message>
      <source>American English</source>
      <translation>アメリカ英語</translation>
    </message>
    <message>
      <source>British English</source>
      <translation>イギリス英語</translation>
    </message>
    <message>
      <source>Swedish</source>
      <translation>スウェーデン語</translation>
    </message>
    <message>
      <source>Paste a talk, a dialogue or any text that you want to say well.</source>
      <translation>スピーチや会話など、上手に言いたい文章を貼り付けてください。</translation>
    </message>
    <message>
      <source>Text of the script</source>
      <translation>原稿の本文</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>キャンセル</translation>
    </message>
    <message>
      <source>{count} of {limit} characters</source>
      <translation>{count} / {limit} 文字</translation>
    </message>
  </context>
  <context>
    <name>ScriptsPage</name>
    <message>
      <source>New script</source>
      <translation>新しい原稿</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>編集</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>削除</translation>
    </message>
    <message>
      <source>Practise from this sentence</source>
      <translation>この文から練習</translation>
    </message>
    <message>
      <source>Your scripts</source>
      <translation>あなたの原稿</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>文</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>文</translation>
    </message>
    <message>
      <source>Best score</source>
      <translation>最高点</translation>
    </message>
    <message>
      <source>Weak words, which come back in your daily review: {words}</source>
      <translation>毎日の復習に出る苦手な単語：{words}</translation>
    </message>
    <message>
      <source>Words that you find hard will come back in your daily review.</source>
      <translation>苦手な単語は毎日の復習に出てきます。</translation>
    </message>
    <message>
      <source>Delete “{title}”? Your recordings and scores are kept.</source>
      <translation>「{title}」を削除しますか？録音と点数は残ります。</translation>
    </message>
  </context>
  <context>
    <name>SentenceView</name>
    <message>
      <source>Read it as {reading}</source>
      <translation>{reading} と読む</translation>
    </message>
    <message>
      <source>Practise it</source>
      <translation>この単語を練習</translation>
    </message>
    <message>
      <source>Score: {score}</source>
      <translation>点数：{score}</translation>
    </message>
    <message>
      <source>Your best: {score}</source>
      <translation>自己ベスト：{score}</translation>
    </message>
    <message>
      <source>Previous best: {score}</source>
      <translation>これまでのベスト：{score}</translation>
    </message>
    <message>
      <source>Click a word to hear it. Say slanted words lightly. An arc joins two words.</source>
      <translation>単語をクリックすると聞けます。斜体の語は軽く、弧でつながる語は続けて言います。</translation>
    </message>
    <message>
      <source>{word} /{ipa}/: say it lightly.</source>
      <translation>{word} /{ipa}/：軽く言います。</translation>
    </message>
    <message>
      <source>{word}: good ({score}).</source>
      <translation>{word}：良い（{score}）。</translation>
    </message>
    <message>
      <source>{word}: understood, with an accent ({score}).</source>
      <translation>{word}：なまりはありますが通じます（{score}）。</translation>
    </message>
    <message>
      <source>{word}: needs practice ({score}).</source>
      <translation>{word}：要練習（{score}）。</translation>
    </message>
    <message>
      <source>{word}: stress it as {stress} ({score}).</source>
      <translation>{word}：アクセントは {stress}（{score}）。</translation>
    </message>
    <message>
      <source>{word}: I did not hear it.</source>
      <translation>{word}：聞こえませんでした。</translation>
    </message>
    <message>
      <source>Weak sounds: {sounds}</source>
      <translation>苦手な音：{sounds}</translation>
    </message>
    <message>
      <source>rises ↗</source>
      <translation>上がる ↗</translation>
    </message>
    <message>
      <source>falls ↘</source>
      <translation>下がる ↘</translation>
    </message>
    <message>
      <source>stays level →</source>
      <translation>平ら →</translation>
    </message>
    <message>
      <source>unclear</source>
      <translation>不明</translation>
    </message>
    <message>
      <source>You: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>あなた：毎秒 {rate} 音節・間：{pauses}・文末：{ending}</translation>
    </message>
    <message>
      <source>Tutor: {rate} syllables a second · pauses: {pauses} · the end: {ending}</source>
      <translation>お手本：毎秒 {rate} 音節・間：{pauses}・文末：{ending}</translation>
    </message>
  </context>
  <context>
    <name>ShortcutButton</name>
    <message>
      <source>Key {key}</source>
      <translation>{key} キー</translation>
    </message>
  </context>
  <context>
    <name>Skill</name>
    <message>
      <source>Saying</source>
      <translation>発音</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>聞き取り</translation>
    </message>
  </context>
  <context>
    <name>StatusBar</name>
    <message>
      <source>Cancel</source>
      <translation>キャンセル</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>記録</translation>
    </message>
  </context>
  <context>
    <name>StudyLessonWindow</name>
    <message>
      <source>Microphone and speaker…</source>
      <translation>マイクとスピーカー…</translation>
    </message>
  </context>
  <context>
    <name>SubtitleBar</name>
    <message>
      <source>Next word (Page Down)</source>
      <translation>次の単語（Page Down）</translation>
    </message>
  </context>
  <context>
    <name>Theme</name>
    <message>
      <source>As the system</source>
      <translation>システムに合わせる</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>ライト</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>ダーク</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>テーマ</translation>
    </message>
  </context>
  <context>
    <name>Timeline</name>
    <message>
      <source>Timeline</source>
      <translation>タイムライン</translation>
    </message>
  </context>
  <context>
    <name>TodayPage</name>
    <message>
      <source>Days practised</source>
      <translation>練習した日数</translation>
    </message>
    <message>
      <source>Start today's practice</source>
      <translation>今日の練習を始める</translation>
    </message>
    <message>
      <source>Find the sounds that I need most</source>
      <translation>練習が必要な音を見つける</translation>
    </message>
    <message>
      <source>Hello, {name}</source>
      <translation>こんにちは、{name}さん</translation>
    </message>
    <message>
      <source>About {count} minutes</source>
      <translation>約 {count} 分</translation>
    </message>
    <message>
      <source>You are done for today. See you tomorrow!</source>
      <translation>今日はここまで。また明日！</translation>
    </message>
    <message>
      <source>One more lesson</source>
      <translation>もう 1 レッスン</translation>
    </message>
  </context>
  <context>
    <name>View</name>
    <message>
      <source>Face</source>
      <translation>顔</translation>
    </message>
    <message>
      <source>Transparent</source>
      <translation>透明</translation>
    </message>
    <message>
      <source>Cut-away</source>
      <translation>カット</translation>
    </message>
    <message>
      <source>Section</source>
      <translation>断面</translation>
    </message>
    <message>
      <source>Palate</source>
      <translation>口蓋</translation>
    </message>
  </context>
  <context>
    <name>WordCard</name>
    <message>
      <source>The word's picture</source>
      <translation>単語の絵</translation>
    </message>
    <message>
      <source>Pronunciation, in IPA or ARPAbet</source>
      <translation>発音（IPA または ARPAbet）</translation>
    </message>
    <message>
      <source>Change the pronunciation</source>
      <translation>発音を変更</translation>
    </message>
    <message>
      <source>IPA, or ARPAbet such as /TH IH NG/. Empty restores the usual sounds.</source>
      <translation>IPA、または /TH IH NG/ のような ARPAbet。空にすると通常の発音に戻ります。</translation>
    </message>
    <message>
      <source>Pronounced {ipa}</source>
      <translation>発音は {ipa}</translation>
    </message>
    <message>
      <source>This was said.</source>
      <translation>こちらが読まれました。</translation>
    </message>
    <message>
      <source>This was not said.</source>
      <translation>こちらは読まれていません。</translation>
    </message>
  </context>
  <context>
    <name>WordList</name>
    <message>
      <source>Words done</source>
      <translation>終わった単語</translation>
    </message>
    <message>
      <source>The lesson's words</source>
      <translation>レッスンの単語</translation>
    </message>
    <message>
      <source>not done</source>
      <translation>未完了</translation>
    </message>
    <message>
      <source>comes back</source>
      <translation>あとでもう一度</translation>
    </message>
    <message>
      <source>right</source>
      <translation>正解</translation>
    </message>
    <message>
      <source>to come back to</source>
      <translation>要復習</translation>
    </message>
    <message>
      <source>practised</source>
      <translation>練習済み</translation>
    </message>
  </context>
  <context>
    <name>_ActivityButton</name>
    <message>
      <source>Nothing is due</source>
      <translation>復習はありません</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>完了</translation>
    </message>
  </context>
  <context>
    <name>_Notification</name>
    <message>
      <source>Download</source>
      <translation>ダウンロード</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>閉じる</translation>
    </message>
  </context>
  <context>
    <name>_PhoneButton</name>
    <message>
      <source>{phone} as in {word}</source>
      <translation>{word} の {phone}</translation>
    </message>
  </context>
</TS>
package com.example.lesson;

import android.app.ActivityManager;
import android.content.Context;
import android.content.pm.ConfigurationInfo;
import android.opengl.GLSurfaceView;
import android.os.Bundle;
import android.widget.Toast;
import androidx.appcompat.app.AppCompatActivity;

public class MainActivity extends AppCompatActivity {
    @Override
    public void onCreate(Bundle state) {
        super.onCreate(state);
        ActivityManager manager = (ActivityManager) getSystemService(Context.ACTIVITY_SERVICE);
        ConfigurationInfo info = manager.getDeviceConfigurationInfo();
        if (info.reqGlEsVersion < 0x20000) {
            Toast.makeText(this, "No ES 2", Toast.LENGTH_LONG).show();
            return;
        }
        setContentView(new LessonView(this));
    }

    static class LessonView extends GLSurfaceView {
        LessonView(Context context) {
            super(context);
            setEGLContextClientVersion(2);
            setEGLConfigChooser(8, 8, 8, 8, 24, 0);
            setRenderer(new PyramidRenderer(context));
            setRenderMode(RENDERMODE_WHEN_DIRTY);
        }
    }
}

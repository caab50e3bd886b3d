#include <QApplication>
#include <QOpenGLBuffer>
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>
#include <QOpenGLWidget>

class Viewer : public QOpenGLWidget, protected QOpenGLFunctions_3_3_Core
{
    Q_OBJECT
public:
    explicit Viewer(QWidget *parent = nullptr) : QOpenGLWidget(parent) {}

public slots:
    void setAngle(int degrees) { angle = degrees; update(); }

signals:
    void changed();

protected:
    void initializeGL() override
    {
        initializeOpenGLFunctions();
        glEnable(GL_DEPTH_TEST);
        program.addShaderFromSourceCode(QOpenGLShader::Vertex, R"(#version 330 core
            in vec3 position;
            uniform mat4 projection, modelView;
            void main() { gl_Position = projection * modelView * vec4(position, 1.0); })");
        program.addShaderFromSourceCode(QOpenGLShader::Fragment, R"(#version 330 core
            out vec4 colour;
            void main() { colour = vec4(1.0); })");
        program.link();
        projectionLocation = program.uniformLocation("projection");

        QVector<QVector3D> points;
        points << QVector3D(-1, -1, 0) << QVector3D(1, -1, 0);
        points.append(QVector3D(0, 1, 0));
        vao.create();
        vao.bind();
        vbo.create();
        vbo.bind();
        vbo.allocate(points.constData(), points.count() * sizeof(QVector3D));
        program.enableAttributeArray("position");
        program.setAttributeBuffer("position", GL_FLOAT, 0, 3);
    }

    void resizeGL(int w, int h) override
    {
        Q_UNUSED(w);
        projection.setToIdentity();
        projection.perspective(60.0f, width() / float(height()), 0.5f, 50.0f);
    }

    void paintGL() override
    {
        QOpenGLFunctions *f = QOpenGLContext::currentContext()->functions();
        f->glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        QMatrix4x4 modelView;
        modelView.translate(0.0f, 0.0f, -4.0f);
        modelView.rotate(QQuaternion::fromAxisAndAngle(QVector3D(0, 1, 0), angle));
        program.bind();
        program.setUniformValue(projectionLocation, projection);
        program.setUniformValue("modelView", modelView);
        f->glDrawArrays(GL_TRIANGLES, 0, 3);
        program.release();
    }

private:
    QOpenGLShaderProgram program;
    QOpenGLBuffer vbo{QOpenGLBuffer::VertexBuffer};
    QOpenGLVertexArrayObject vao;
    QMatrix4x4 projection;
    int projectionLocation = -1;
    float angle = 20;
};

int main(int argc, char *argv[])
{
    QApplication app(argc, argv);
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    Viewer viewer;
    viewer.resize(800, 600);
    viewer.show();
    return app.exec();
}
